import { EVENTS, historySchema, MOST_SPENDING_ROWS, spendingQuerySchema, spendingSchema } from '#contracts';
import type { History, SpendingReport, Subject } from '#contracts';
import { Database, monthOf } from '#runtime';
import { Controller, Param } from '@nestjs/common';
import { Calling, type Caller } from '../http/caller.js';
import { Parsed, Route, type Output } from '../http/route.js';
import { JobControl } from '../jobs/job-control.js';

const GROUPS = {
  job: 'job_id',
  stage: 'stage',
  model: "engine || ':' || model",
  project: 'project',
  month: monthOf('started_at'),
};
const MOST_SPANS = 300;

/** What has been done and spent. */
@Controller()
export class RecordsController {
  constructor(
    private readonly database: Database,
    private readonly control: JobControl,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/spending',
    summary: 'The ledger, summed by job, stage, model, project or month',
    role: 'submit',
    query: spendingQuerySchema,
    response: spendingSchema,
  })
  async spending(
    @Calling() { tenant }: Caller,
    @Parsed('query') { by, project, job, month }: Output<typeof spendingQuerySchema>,
  ): Promise<SpendingReport> {
    const rows = await this.database.query<SpendingReport['rows'][number]>(
      `select ${GROUPS[by]} as name, count(*)::int as calls, sum(input_tokens)::float8 as "inputTokens",
         sum(output_tokens)::float8 as "outputTokens", coalesce(sum(usd), 0)::float8 as usd, count(*) filter (where usd is null)::int as unpriced
       from calls where tenant = $1 and state in ('paid', 'lost') and ($2::text is null or project = $2)
         and ($3::text is null or job_id = $3) and ($4::text is null or ${GROUPS.month} = $4)
       group by 1 order by ${by === 'month' ? '1 desc' : 'usd desc, 1'} limit ${MOST_SPENDING_ROWS}`,
      [tenant, project ?? null, job ?? null, month ?? null],
    );
    if (by !== 'job') return { by, rows };
    const jobs = await this.database.query<{ id: string; source: string }>(
      "select id, source ->> 'name' as source from jobs where tenant = $1 and id = any($2::text[])",
      [tenant, rows.map(({ name }) => name)],
    );
    const sources = new Map(jobs.map(({ id, source }) => [id, source]));
    return { by, rows: rows.map((row) => ({ ...row, source: sources.get(row.name) ?? null })) };
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/history',
    summary: "A job's steps in time",
    role: 'submit',
    response: historySchema,
  })
  async history(@Calling() caller: Caller, @Param('id') id: string): Promise<History> {
    const job = await this.control.find(caller, id);
    const rows = await this.database.query<Omit<History['lines'][number], 'service'> & { subject: Subject }>(
      `select subject, count(*)::int as steps, count(*) filter (where state = 'done')::int as done,
         to_json(min(started_at)) as start, to_json(max(ended_at)) as "end", max(error) filter (where state <> 'done') as error,
         to_json((array_agg(json_build_object('start', started_at, 'end', ended_at) order by serial))[1:${MOST_SPANS}]) as spans
       from steps where tenant = $1 and job_id = $2 group by subject order by min(serial)`,
      [job.tenant, job.id],
    );
    return {
      job: id,
      traceId: job.traceparent.split('-')[1]!,
      lines: rows.map((row) => ({ ...row, service: EVENTS[row.subject].consumer })),
    };
  }
}
