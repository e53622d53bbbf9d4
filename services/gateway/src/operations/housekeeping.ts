import type { JobRef } from '#contracts';
import { Database, forgetTexts, Host, jobKey, ObjectStore } from '#runtime';
import { dataFolder } from '#runtime/load-settings';
import { traceFile } from '#runtime/trace-files';
import { ConflictException, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';

type Traced = JobRef & { traceparent: string };

const PRUNE_EVERY_MS = 3600_000;
const PRUNED_AT_ONCE = 200;

/** Deletes jobs, and the intermediates of old ones. */
@Injectable()
export class Housekeeping implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly host: Host,
  ) {}

  onApplicationBootstrap(): void {
    const days = Number(this.host.settings.DRAGOMAN_RETENTION_DAYS);
    if (!(days > 0) || this.host.transient) return;
    const prune = () =>
      this.prune(null, days).catch((error: unknown) => this.host.log.warn({ err: error }, 'could not prune'));
    setInterval(() => void prune(), PRUNE_EVERY_MS).unref();
  }

  /** The ledger keeps the job's calls, which hold no text, since the money stays spent. */
  async delete(job: Traced): Promise<void> {
    const key = [job.tenant, job.id];
    await this.database.transaction(async (tx) => {
      const [state] = await tx.query<{ busy: boolean; staged: boolean }>(
        `select status = 'running' or exists (select 1 from steps where tenant = $1 and job_id = $2 and state = 'running') as busy,
           exists (select 1 from releases where tenant = $1 and job_id = $2 and state = 'staged') and status <> 'cancelled' as staged
         from jobs where tenant = $1 and id = $2 for update`,
        key,
      );
      if (state?.busy)
        throw new ConflictException(
          `Job ${job.id} is still at work; cancel it, and delete it a moment later.`,
        );
      if (state?.staged)
        throw new ConflictException(
          `Job ${job.id} has a staged release; abort that first, which deletes what was uploaded.`,
        );
      await forgetTexts(tx, job);
      for (const table of ['memory', 'engine_records'])
        await tx.query(`delete from ${table} where tenant = $1 and job_id = $2`, key);
      await tx.query("delete from terms where tenant = $1 and job_id = $2 and status = 'pending'", key);
      await tx.query(
        "update calls set job_id = job_id || ' (deleted)' where tenant = $1 and job_id = $2",
        key,
      );
      await tx.query('delete from jobs where tenant = $1 and id = $2', key);
      // Before the commit, so that a failure here leaves a job that can be deleted again.
      await tx.query('set local idle_in_transaction_session_timeout = 0');
      await this.store.removeAll(jobKey(job));
    });
    await this.removeTrace(job);
  }

  /** Takes the steps, stored replies, audio and trace of published jobs. They still open, but cannot be replayed. Returns how many. */
  async prune(tenant: string | null, days: number): Promise<number> {
    for (let count = 0; ;) {
      const jobs = await this.database.query<Traced>(
        `select tenant, project, id, traceparent from jobs j
         where ($1::text is null or tenant = $1) and status = 'published' and updated_at < now() - $2 * interval '1 day'
           and exists (select 1 from steps where tenant = j.tenant and job_id = j.id and state = 'done') limit ${PRUNED_AT_ONCE}`,
        [tenant, days],
      );
      if (jobs.length === 0) return count;
      for (const job of jobs) await this.pruneJob(job);
      count += jobs.length;
    }
  }

  private async pruneJob(job: Traced): Promise<void> {
    const key = [job.tenant, job.id];
    await this.database.query('delete from replies where tenant = $1 and job_id = $2', key);
    const objects: string[] = [];
    for await (const each of this.store.list(jobKey(job)))
      if (/\/(bought\/[^/]+|audio-\w+)$/.test(each)) objects.push(each);
    await this.store.remove(objects);
    await this.removeTrace(job);
    await this.database.query("delete from steps where tenant = $1 and job_id = $2 and state = 'done'", key);
  }

  private async removeTrace({ traceparent }: Traced): Promise<void> {
    if (this.host.embedded)
      await rm(traceFile(join(dataFolder(this.host.settings), 'traces'), traceparent.split('-')[1]!), {
        force: true,
      });
  }
}
