import type { JobRef, JobStatus } from '#contracts';
import type { Usage } from '#providers';
import { json, type Sql } from '../database/database.js';

export interface Call {
  id: string;
  job: JobRef;
  lease: string;
  stage: string;
  engine: string;
  model: string;
  hash: string;
  /** Tells one key from another without giving it away. */
  keyId: string;
  /** The most tokens that it can take. */
  tokens: number;
  /** The most that the call can cost, in US dollars. */
  reserved: number;
}

export const monthOf = (time: string) => `to_char(${time} at time zone 'UTC', 'YYYY-MM')`;
const ADD_TO_MONTH = 'insert into monthly_spending (tenant, project, month, usd)';
const OR_ADD = 'on conflict (tenant, project, month) do update set usd = monthly_spending.usd + excluded.usd';

export async function storedReply<T>(
  sql: Sql,
  { tenant, project }: JobRef,
  hash: string,
): Promise<T | undefined> {
  const [row] = await sql.query<{ reply: T }>(
    'select reply from replies where tenant = $1 and project = $2 and hash = $3',
    [tenant, project, hash],
  );
  return row?.reply;
}

/** Whether any reply that a job paid for has been deleted. */
export async function lacksReplies(sql: Sql, { tenant, project, id }: JobRef): Promise<boolean> {
  const gone = await sql.query(
    `select 1 from calls c where tenant = $1 and job_id = $3 and state = 'paid'
       and not exists (select 1 from replies r where r.tenant = $1 and r.project = $2 and r.hash = c.hash) limit 1`,
    [tenant, project, id],
  );
  return gone.length > 0;
}

export type Admission = 'admitted' | 'stopped' | 'wait' | { spent: number; budget: number };

/** One statement, so that workers that race cannot together pass the budget. One that has lost its lease buys nothing. */
export async function admit(sql: Sql, call: Call): Promise<Admission> {
  const { job } = call;
  const admitted = await sql.query(
    `with job as (
       update jobs set reserved = reserved + $4, halt = null
       where tenant = $1 and id = $2 and status = 'running' and (budget is null or spent + reserved + $4 <= budget)
         and exists (select 1 from steps where lease = $5)
       returning project
     ) insert into calls (tenant, job_id, id, reserved, lease, stage, engine, model, hash, key_id, tokens, project, started_at)
       select $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, project, clock_timestamp() from job returning 1`,
    [
      job.tenant,
      job.id,
      call.id,
      call.reserved,
      call.lease,
      call.stage,
      call.engine,
      call.model,
      call.hash,
      call.keyId,
      call.tokens,
    ],
  );
  if (admitted.length > 0) return 'admitted';
  const [now] = await sql.query<{
    status: JobStatus;
    spent: number;
    reserved: number;
    budget: number | null;
  }>(
    `select status, spent::float8, reserved::float8, budget::float8 from jobs
     where tenant = $1 and id = $2 and exists (select 1 from steps where lease = $3)`,
    [job.tenant, job.id, call.lease],
  );
  if (now?.status !== 'running') return 'stopped';
  const { spent, reserved, budget } = now;
  // Open reservations only make a call wait: they will mostly come back unspent.
  return reserved > 0 || budget === null || spent + call.reserved < budget ? 'wait' : { spent, budget };
}

export type Outcome =
  | { state: 'paid'; reply: unknown; usd: number | null; usage?: Usage | undefined }
  /** Turned away, so not billed. */
  | { state: 'failed' }
  /** Never answered. It may have been billed, so it counts at its worst. */
  | { state: 'lost' };

/** Closes a call and stores its reply, together. A reply that comes after its call was written off corrects that. */
export async function settle(sql: Sql, call: Call, outcome: Outcome): Promise<void> {
  const paid = outcome.state === 'paid' ? outcome : undefined;
  const usd = paid ? paid.usd : outcome.state === 'lost' ? call.reserved : 0;
  await sql.query(
    `with before as (
       select state, usd from calls where id = $1 and state in ('open', 'lost') for update
     ), call as (
       update calls c set state = $2, usd = $3, input_tokens = $4, output_tokens = $5, tokens = $4::int + $5::int, ended_at = now()
       from before where id = $1
       returning c.*, coalesce(c.usd, 0) - coalesce(before.usd, 0) as more, before.state = 'open' as was_open
     ), reply as (
       insert into replies (tenant, project, hash, job_id, reply)
       select tenant, project, hash, job_id, $6::jsonb from call where state = 'paid' on conflict do nothing
     ), job as (
       update jobs j set spent = spent + more, reserved = j.reserved - call.reserved * was_open::int
       from call where j.tenant = call.tenant and j.id = call.job_id
     ) ${ADD_TO_MONTH} select tenant, project, ${monthOf('started_at')}, more from call where more <> 0 ${OR_ADD}`,
    [
      call.id,
      outcome.state,
      usd,
      paid?.usage?.inputTokens ?? 0,
      paid?.usage?.outputTokens ?? 0,
      json(paid?.reply),
    ],
  );
}

/** Closes the calls whose worker died, at their worst-case cost. */
export async function writeOffLostCalls(sql: Sql): Promise<void> {
  await sql.query(
    `with lost as (
       update calls set state = 'lost', usd = reserved, ended_at = now()
       where state = 'open' and not exists (select 1 from steps where steps.lease = calls.lease)
       returning tenant, project, job_id, reserved, started_at
     ), month as (
       ${ADD_TO_MONTH} select tenant, project, ${monthOf('started_at')}, sum(reserved) from lost group by 1, 2, 3 ${OR_ADD}
     ) update jobs j set spent = spent + total, reserved = j.reserved - total
       from (select tenant, job_id, sum(reserved) as total from lost group by 1, 2) lost
       where j.tenant = lost.tenant and j.id = lost.job_id`,
  );
}

export interface Spending {
  stage: string;
  engine: string;
  model: string;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  usd: number | null;
}

export function spendingOf(sql: Sql, job: JobRef): Promise<Spending[]> {
  return sql.query<Spending>(
    `select stage, engine, model, count(*)::int as calls, sum(input_tokens)::float8 as "inputTokens",
       sum(output_tokens)::float8 as "outputTokens",
       case when bool_and(usd is not null) then sum(usd)::float8 end as usd
     from calls where tenant = $1 and job_id = $2 and state in ('paid', 'lost')
     group by 1, 2, 3 order by min(started_at)`,
    [job.tenant, job.id],
  );
}
