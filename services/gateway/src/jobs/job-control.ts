import { event, runEvent, type Halt, type Job, type JobCommand, type JobStatus } from '#contracts';
import { checkPriced } from '#planning';
import {
  changeJob,
  Database,
  findJob,
  findRelease,
  forgetTexts,
  Host,
  insertSteps,
  moveRelease,
  Outbox,
  reviveSteps,
  startProducing,
  type Sql,
} from '#runtime';
import { ConflictException, Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Decisions } from '../access/decisions.js';
import type { Caller } from '../http/caller.js';
import { noSuchJob } from './job-views.js';

export type FoundJob = Job & { status: JobStatus; traceparent: string };

const refusal = ({ id, status }: FoundJob, wish: string) =>
  new ConflictException(
    `Job ${id} is ${status === 'needs_review' ? 'waiting for a person' : status}, so it cannot be ${wish}.`,
  );

async function publishedLanguages(tx: Sql, { tenant, id }: Job): Promise<string[]> {
  const rows = await tx.query<{ language: string }>(
    "select language from targets where tenant = $1 and job_id = $2 and state = 'published'",
    [tenant, id],
  );
  return rows.map(({ language }) => language);
}

/** What people do to a job once it exists. */
@Injectable()
export class JobControl {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly host: Host,
    private readonly decisions: Decisions,
  ) {}

  async find({ tenant }: Caller, id: string): Promise<FoundJob> {
    const job = await findJob(this.database, tenant, id);
    if (!job) throw noSuchJob(id);
    return job;
  }

  pause(caller: Caller, job: FoundJob): Promise<void> {
    return this.stop(caller, job, 'pause', 'paused', { cause: 'hand', message: 'Paused by hand.' });
  }

  async cancel(caller: Caller, job: FoundJob): Promise<void> {
    await this.checkNothingStaged(job);
    return this.stop(caller, job, 'cancel', 'cancelled');
  }

  async reject(caller: Caller, job: FoundJob, reason: string | undefined): Promise<void> {
    await this.checkNothingStaged(job);
    const message = `Rejected by ${caller.name}${reason ? `: ${reason}` : '.'}`;
    return this.outbox.commit(async (tx) => {
      // Locked, since another reviewer may be publishing it.
      const waiting = await tx.query(
        "select 1 from jobs where tenant = $1 and id = $2 and status = 'needs_review' for no key update",
        [job.tenant, job.id],
      );
      if (waiting.length === 0) throw refusal(job, 'rejected');
      await changeJob(tx, job, ['cancel'], { cause: 'hand', message });
      // Its text passed the gates, so a job that is not held would take it over and publish it.
      if (job.settings.held) await forgetTexts(tx, job, await publishedLanguages(tx, job));
      await this.decisions.record(caller, 'reject', job, { reason }, tx);
      return [];
    });
  }

  async resume(caller: Caller, job: FoundJob, maxCost: number | undefined): Promise<void> {
    if (maxCost !== undefined) checkPriced(job.settings, 'run its command again with --price IN,OUT');
    this.lendKeys(caller, job);
    await this.outbox.commit(async (tx) => {
      if (!(await changeJob(tx, job, ['resume'])) && job.status !== 'running') throw refusal(job, 'resumed');
      if (maxCost !== undefined) {
        await tx.query(
          `update jobs set budget = $3, settings = settings || '{"budgeted": true}' where tenant = $1 and id = $2`,
          [job.tenant, job.id, maxCost],
        );
      }
      await this.decisions.record(caller, 'resume', job, { maxCost }, tx);
      return reviveSteps(tx, job);
    });
  }

  /** A command that has lost its host takes its job up with the new one, without undoing a pause. */
  async attend(caller: Caller, job: FoundJob): Promise<void> {
    this.lendKeys(caller, job);
    if (job.status === 'running') await this.outbox.commit((tx) => reviveSteps(tx, job));
  }

  async repair(caller: Caller, job: FoundJob): Promise<void> {
    this.lendKeys(caller, job);
    await this.outbox.commit(async (tx) => {
      const orders = job.status === 'needs_review' ? await this.orderRepairs(tx, caller, job) : [];
      if (orders.length === 0) throw refusal(job, 'repaired');
      return orders;
    });
  }

  async orderRepairs(tx: Sql, caller: Caller, job: FoundJob) {
    const withheld = await tx.query<{ language: string }>(
      "update targets set state = 'translating' where tenant = $1 and job_id = $2 and state = 'withheld' returning language",
      [job.tenant, job.id],
    );
    // A job whose release is staged waits for a person too, and has nothing to repair.
    if (withheld.length === 0) return [];
    if (!(await changeJob(tx, job, ['reopen']))) throw refusal(job, 'repaired');
    await this.decisions.record(caller, 'repair', job, {}, tx);
    const orders = withheld.map(({ language }) =>
      event('decision.made', [randomUUID()], { language, action: 'repair', by: caller.name }),
    );
    return insertSteps(tx, job, orders, job.traceparent);
  }

  /** Has an aborted release staged again. */
  async restage(tx: Sql, caller: Caller, job: FoundJob) {
    const target = { job, language: job.settings.to[0]! };
    if ((await findRelease(tx, target))?.state !== 'aborted' || !(await changeJob(tx, job, ['reopen'])))
      return [];
    await moveRelease.change(tx, target);
    await startProducing(tx, target);
    await this.decisions.record(caller, 'resume', job, {}, tx);
    const order = runEvent('edition.staged', { language: target.language, run: randomUUID() });
    return insertSteps(tx, job, [order], job.traceparent);
  }

  lendKeys(caller: Caller, job: Pick<Job, 'tenant' | 'project' | 'id'>): void {
    if (caller.owner) this.host.attend(job, caller.settings);
  }

  private async checkNothingStaged(job: FoundJob): Promise<void> {
    if (job.status !== 'needs_review') return;
    const release = await findRelease(this.database, { job, language: job.settings.to[0]! });
    if (release?.state === 'staged' && release.package)
      throw new ConflictException(
        `Job ${job.id} has a staged release; "dragoman release ${job.id} --abort" deletes what was uploaded.`,
      );
  }

  private stop(
    caller: Caller,
    job: FoundJob,
    command: JobCommand,
    status: JobStatus,
    halt?: Halt,
  ): Promise<void> {
    return this.outbox.commit(async (tx) => {
      if (await changeJob(tx, job, [command], halt))
        await this.decisions.record(caller, command, job, {}, tx);
      else if (job.status !== status) throw refusal(job, status);
      return [];
    });
  }
}
