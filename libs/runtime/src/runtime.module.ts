import { Global, Module, type DynamicModule } from '@nestjs/common';
import { Bus } from './bus/bus.js';
import { Admissions } from './calls/admissions.js';
import { EstimateGuard } from './calls/estimate-guard.js';
import { Models } from './calls/models.js';
import { Purchases } from './calls/purchases.js';
import { Database } from './database/database.js';
import { Host } from './host.js';
import type { Infrastructure } from './infrastructure.js';
import { Documents } from './jobs/documents.js';
import { Metrics } from './metrics.js';
import { Outbox } from './steps/outbox.js';
import { StepRunner } from './steps/step-runner.js';
import { Sweeper } from './steps/sweeper.js';
import { ObjectStore } from './store/object-store.js';
import { Tracing } from './tracing.js';

@Global()
@Module({})
export class RuntimeModule {
  static on({ database, bus, store }: Infrastructure, host: Host, tracing: Tracing): DynamicModule {
    const providers = [
      { provide: Database, useValue: database },
      { provide: Bus, useValue: bus },
      { provide: ObjectStore, useValue: store },
      { provide: Host, useValue: host },
      { provide: Tracing, useValue: tracing },
      Documents,
      Metrics,
      Admissions,
      EstimateGuard,
      Models,
      Outbox,
      Purchases,
      StepRunner,
      Sweeper,
    ];
    return { module: RuntimeModule, providers, exports: providers };
  }
}
