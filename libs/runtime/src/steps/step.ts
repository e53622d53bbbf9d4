import type { Job, JobEvent, ServiceName } from '#contracts';
import type { Span } from '@opentelemetry/api';
import type { Sql } from '../database/database.js';

/** One delivery of one event, as its handler sees it. */
export interface Step {
  id: string;
  job: Job;
  service: ServiceName;
  lease: string;
  span: Span;
  /** Aborts when the job is cancelled or the step has passed to another worker. */
  signal: AbortSignal;
  /** Aborts then too, and as soon as the process starts to shut down: for waits, which lose nothing. */
  interruption: AbortSignal;
  /** Ends the step. `work` and the events that it returns commit in one transaction with the inbox row. */
  commit(work: (tx: Sql) => Promise<readonly JobEvent[]>): Promise<void>;
}

/** The step cannot go on now, through no fault of its own. It waits, and spends no attempt. */
export class Deferred extends Error {
  override readonly name = 'Deferred';

  constructor(readonly waitMs = 0) {
    super('The step has to wait.');
  }
}
