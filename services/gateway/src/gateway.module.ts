import type { Service } from '#runtime';
import { Global, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { AccessGuard } from './access/access.guard.js';
import { Callers } from './access/callers.js';
import { DecisionsController } from './access/decisions.controller.js';
import { Decisions } from './access/decisions.js';
import { KeysController } from './access/keys.controller.js';
import { Keys } from './access/keys.js';
import { SessionController } from './access/session.controller.js';
import { DocumentsController } from './documents/documents.controller.js';
import { GlossaryController } from './editorial/glossary.controller.js';
import { MemoryController } from './editorial/memory.controller.js';
import { ProfilesController } from './editorial/profiles.controller.js';
import { Profiles } from './editorial/profiles.js';
import { ProjectsController } from './editorial/projects.controller.js';
import { EnginesController } from './engines/engines.controller.js';
import { HealthController } from './health.controller.js';
import { Limits } from './http/limits.js';
import { ProblemFilter } from './http/problems.js';
import { RoutesController } from './http/routes.controller.js';
import { createServer, listen } from './http/server.js';
import { EventStream } from './jobs/event-stream.js';
import { EvidenceController } from './jobs/evidence.controller.js';
import { FilesController } from './jobs/files.controller.js';
import { JobControl } from './jobs/job-control.js';
import { JobFiles } from './jobs/job-files.js';
import { JobTerms } from './jobs/job-terms.js';
import { JobViews } from './jobs/job-views.js';
import { JobsController } from './jobs/jobs.controller.js';
import { Progress } from './jobs/progress.js';
import { Submissions } from './jobs/submissions.js';
import { OperationsModule } from './operations/operations.module.js';
import { PagesController } from './pages.controller.js';
import { ReleaseModule } from './release/release.module.js';
import { Desks } from './review/desks.js';
import { Editing } from './review/editing.js';
import { ExchangeController } from './review/exchange.controller.js';
import { ReviewController } from './review/review.controller.js';
import { WebhookHandler } from './webhooks/webhook.handler.js';

const SHARED = [Desks, Decisions, JobControl, JobFiles, JobViews, Submissions];

@Global()
@Module({
  imports: [ReleaseModule, OperationsModule],
  exports: SHARED,
  controllers: [
    HealthController,
    JobsController,
    FilesController,
    EvidenceController,
    ExchangeController,
    GlossaryController,
    MemoryController,
    ProfilesController,
    DecisionsController,
    KeysController,
    SessionController,
    DocumentsController,
    ProjectsController,
    EnginesController,
    RoutesController,
    PagesController,
    ReviewController,
    WebhookHandler,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_FILTER, useClass: ProblemFilter },
    ...SHARED,
    Callers,
    Editing,
    EventStream,
    JobTerms,
    Keys,
    Limits,
    Profiles,
    Progress,
  ],
})
class GatewayModule {}

export const gateway: Service = {
  name: 'gateway',
  module: GatewayModule,
  http: { create: createServer, listen },
};
