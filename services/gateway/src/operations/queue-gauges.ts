import { EVENTS, SUBJECTS, type Subject } from '#contracts';
import { Database, Metrics } from '#runtime';
import { Injectable } from '@nestjs/common';

const UNFINISHED = ['running', 'paused', 'needs_review', 'failed'];

/** The state of the whole installation, which the gateway exports. Paused jobs and scheduled waits are in no queue. */
@Injectable()
export class QueueGauges {
  constructor(
    private readonly database: Database,
    private readonly metrics: Metrics,
  ) {
    metrics.onRead(() => this.readQueues());
    metrics.onRead(() => this.readJobs());
  }

  private async readQueues(): Promise<void> {
    const rows = await this.database.query<{ subject: Subject; depth: number; age: number | null }>(
      `select subject, count(*)::int as depth, extract(epoch from now() - min(due_at) filter (where state = 'pending'))::float8 as age
       from steps s join jobs j on j.tenant = s.tenant and j.id = s.job_id
       where s.state in ('pending', 'running') and s.due_at <= now() and j.status = 'running' group by subject`,
    );
    for (const subject of SUBJECTS) {
      const row = rows.find((each) => each.subject === subject);
      const labels = { service: EVENTS[subject].consumer, subject };
      this.metrics.set('dragoman_queue_depth', labels, row?.depth ?? 0);
      this.metrics.set('dragoman_queue_age_seconds', labels, row?.age ?? 0);
    }
  }

  private async readJobs(): Promise<void> {
    const rows = await this.database.query<{ status: string; count: number }>(
      'select status, count(*)::int from jobs where status = any($1::text[]) group by status',
      [UNFINISHED],
    );
    for (const status of UNFINISHED)
      this.metrics.set('dragoman_jobs', { status }, rows.find((row) => row.status === status)?.count ?? 0);
  }
}
