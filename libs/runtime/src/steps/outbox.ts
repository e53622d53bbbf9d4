import type { Envelope, Halt } from '#contracts';
import { Injectable } from '@nestjs/common';
import { EventEmitter } from 'node:events';
import { Bus } from '../bus/bus.js';
import { Database, type Sql } from '../database/database.js';
import { Host } from '../host.js';
import { changeJob } from '../jobs/jobs.js';
import { Deferred, type Step } from './step.js';

@Injectable()
export class Outbox {
  /** Emits `change` when this process may have changed a job, so that progress streams need not wait to poll. */
  readonly changes = new EventEmitter<{ change: [] }>();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly host: Host,
  ) {}

  /** Runs a transaction, and then announces the steps that it returns. */
  async commit(work: (tx: Sql) => Promise<readonly Envelope[]>): Promise<void> {
    this.announce(await this.database.transaction(work));
    this.changes.emit('change');
  }

  /** Pauses a step's job, and has the step wait for it. */
  async pause({ job }: Step, halt: Halt): Promise<never> {
    await this.commit((tx) => changeJob(tx, job, ['pause'], halt).then(() => []));
    throw new Deferred();
  }

  /** Nobody waits for the bus: what it does not take is still in the database, and the sweeper announces it again. */
  announce(envelopes: readonly Envelope[]): void {
    this.bus
      .publish(envelopes)
      .catch((error: unknown) => this.host.log.warn({ err: error }, 'could not announce'));
  }
}
