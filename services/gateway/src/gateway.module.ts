import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { GlossaryController } from './editorial/glossary.controller.js';
import { MemoryController } from './editorial/memory.controller.js';
import { ProfilesController } from './editorial/profiles.controller.js';
import { Profiles } from './editorial/profiles.js';
import { HealthController } from './health.controller.js';
import { CallerGuard } from './http/caller.js';
import { ProblemFilter } from './http/problems.js';
import { createServer, listen } from './http/server.js';
import { EvidenceController } from './jobs/evidence.controller.js';
import { FilesController } from './jobs/files.controller.js';
import { JobControl } from './jobs/job-control.js';
import { JobFiles } from './jobs/job-files.js';
import { JobTerms } from './jobs/job-terms.js';
import { JobViews } from './jobs/job-views.js';
import { JobsController } from './jobs/jobs.controller.js';
import { Progress } from './jobs/progress.js';
import { Submissions } from './jobs/submissions.js';
import { Editing } from './review/editing.js';
import { ExchangeController } from './review/exchange.controller.js';
import { WebhookHandler } from './webhooks/webhook.handler.js';

@Module({
  controllers: [
    HealthController,
    JobsController,
    FilesController,
    EvidenceController,
    ExchangeController,
    GlossaryController,
    MemoryController,
    ProfilesController,
    WebhookHandler,
  ],
  providers: [
    { provide: APP_GUARD, useClass: CallerGuard },
    { provide: APP_FILTER, useClass: ProblemFilter },
    Editing,
    JobControl,
    JobTerms,
    Profiles,
    JobFiles,
    JobViews,
    Progress,
    Submissions,
  ],
})
class GatewayModule {}

export const gateway: Service = {
  name: 'gateway',
  module: GatewayModule,
  http: { create: createServer, listen },
};
