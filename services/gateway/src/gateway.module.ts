import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { HealthController } from './health.controller.js';
import { CallerGuard } from './http/caller.js';
import { ProblemFilter } from './http/problems.js';
import { createServer, listen } from './http/server.js';
import { EvidenceController } from './jobs/evidence.controller.js';
import { FilesController } from './jobs/files.controller.js';
import { JobControl } from './jobs/job-control.js';
import { JobFiles } from './jobs/job-files.js';
import { JobViews } from './jobs/job-views.js';
import { JobsController } from './jobs/jobs.controller.js';
import { Progress } from './jobs/progress.js';
import { Submissions } from './jobs/submissions.js';

@Module({
  controllers: [HealthController, JobsController, FilesController, EvidenceController],
  providers: [
    { provide: APP_GUARD, useClass: CallerGuard },
    { provide: APP_FILTER, useClass: ProblemFilter },
    JobControl,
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
