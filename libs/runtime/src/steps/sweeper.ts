import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bus } from '../bus/bus.js';
import { writeOffLostCalls } from '../calls/ledger.js';
import { Database } from '../database/database.js';
import { Host } from '../host.js';
import { Outbox } from './outbox.js';
import { LEASE_SECONDS, markAllOverdue, overdueSteps, reclaimSteps } from './step-queries.js';
import { StepRunner } from './step-runner.js';

const SWEEP_MS = 1000;
const VACUUM_MS = 10 * 60_000;
/** A command is too short for the timer, so it vacuums once the tables that churn have grown by this much. */
const BLOAT_PAGES = 256;

/** Keeps leases alive, and finds the work that a crash or a lost message has left behind. */
@Injectable()
export class Sweeper {
  private readonly stopped = new AbortController();
  private loops: Promise<void>[] = [];

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly outbox: Outbox,
    private readonly runner: StepRunner,
    private readonly host: Host,
  ) {}

  async start(): Promise<void> {
    // Whoever holds the data folder is alone in it, so whatever was running belongs to a process that has died.
    if (this.host.embedded) await this.reclaim(true);
    this.loops = [
      this.every((LEASE_SECONDS * 1000) / 5, () => this.runner.sendHeartbeats()),
      this.every(SWEEP_MS, () => this.sweep()),
      ...(this.host.embedded ? [this.every(VACUUM_MS, () => this.vacuumIfGrown())] : []),
    ];
  }

  async stop(): Promise<void> {
    this.stopped.abort();
    await Promise.all(this.loops);
    if (this.host.embedded) await this.vacuumIfGrown().catch(() => undefined);
  }

  async sweep(): Promise<void> {
    await this.reclaim(false);
    if (await this.bus.ensureQueues()) await markAllOverdue(this.database);
    this.outbox.announce(await overdueSteps(this.database));
  }

  private async reclaim(all: boolean): Promise<void> {
    await reclaimSteps(this.database, { all, except: this.runner.leases });
    await writeOffLostCalls(this.database);
  }

  /** PGlite runs no autovacuum. */
  private async vacuumIfGrown(): Promise<void> {
    const grown = await this.database.query(
      `select 1 from pg_class where relname in ('steps', 'jobs', 'calls', 'targets', 'verdicts')
       and pg_relation_size(oid) / 8192 > relpages * 1.2 + ${BLOAT_PAGES}`,
    );
    if (grown.length > 0) await this.database.query('vacuum analyze steps, jobs, calls, targets, verdicts');
  }

  private async every(intervalMs: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.stopped;
    while (await sleep(intervalMs, true, { signal }).catch(() => false)) {
      await work().catch((error: unknown) => this.host.log.warn({ err: error }, 'upkeep failed'));
    }
  }
}
