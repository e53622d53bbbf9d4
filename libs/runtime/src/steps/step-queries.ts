import {
  BACKGROUND_SUBJECTS,
  EVENT_VERSION,
  type Envelope,
  type Job,
  type JobEvent,
  type JobRef,
} from '#contracts';
import { json, type Sql } from '../database/database.js';
import { JOB_COLUMNS } from '../jobs/jobs.js';
import { Deferred } from './step.js';

export const LEASE_SECONDS = 15;
/** How many of a job's batches are announced at a time, so that a long book cannot starve a short clip. */
const WINDOW = 256;
const SMALLEST_WINDOW = 16;
const WINDOWED = 'batch.requested';
/** The running jobs share one window. */
const SHARE = `(select ${WINDOW} / greatest(1, count(*)) from (select 1 from jobs where status = 'running' limit ${WINDOW / SMALLEST_WINDOW}) running)`;
/** How long an announced step may go unclaimed before it is announced again. */
const UNCLAIMED = "interval '10 seconds'";

const ENVELOPE = `${EVENT_VERSION} as version, s.tenant, s.project, s.job_id as "jobId", s.subject, s.id as step,
  s.data, s.traceparent`;
const MAY_RUN = `(j.status = 'running' or s.subject in (${BACKGROUND_SUBJECTS.map((each) => `'${each}'`).join()}))`;
const LEASED = "lease = $1 and state = 'running'";

/** The outbox. Returns what to announce once the transaction has committed. */
export async function insertSteps(
  tx: Sql,
  job: JobRef & Pick<Job, 'settings'>,
  events: readonly JobEvent[],
  traceparent: string | null,
) {
  if (events.length === 0) return [];
  let windowed = 0;
  const rows = events.map((event) => ({ ...event, place: event.subject === WINDOWED ? ++windowed : 0 }));
  const window = job.settings.sequential || windowed === 0 ? '1' : SHARE;
  return tx.query<Envelope>(
    `with s as (
       insert into steps (tenant, project, job_id, traceparent, id, subject, data, state, check_at)
       select $1, $2, $3, $4, step, subject, data, case when place > ${window} then 'held' else 'pending' end, now() + ${UNCLAIMED}
       from jsonb_to_recordset($5::jsonb) as event (step text, subject text, data jsonb, place int)
       on conflict do nothing returning *
     ) select ${ENVELOPE} from s where state = 'pending' order by serial`,
    [job.tenant, job.project, job.id, traceparent, json(rows)],
  );
}

export interface Claim extends Job {
  attempts: number;
  crashes: number;
}

/**
 * The inbox. Returns nothing for a step that is done, taken, not yet due, or of a job that is not running.
 * `is true` hides the state from the planner, which on young statistics scans an index of all open steps instead of the key.
 */
export async function claimStep(sql: Sql, { tenant, jobId, step }: Envelope, lease: string) {
  const [claim] = await sql.query<Claim>(
    `update steps s set state = 'running', lease = $4, started_at = now(), check_at = now() + interval '${LEASE_SECONDS} seconds'
     from jobs j
     where s.tenant = $1 and s.job_id = $2 and s.id = $3 and (s.state = 'pending') is true and s.due_at <= now()
       and j.tenant = $1 and j.id = $2 and ${MAY_RUN}
     returning ${JOB_COLUMNS}, s.attempts, s.crashes`,
    [tenant, jobId, step, lease],
  );
  return claim;
}

/** Throws if the lease has passed to another worker. */
export async function finishStep(tx: Sql, lease: string): Promise<void> {
  const rows = await tx.query(
    `update steps set state = 'done', ended_at = now(), lease = null where ${LEASED} returning 1`,
    [lease],
  );
  if (rows.length === 0) throw new Deferred();
}

/** Lets the job's next batch into the window in place of one that is done, and more if its share has grown. */
export async function advanceWindow(
  tx: Sql,
  { tenant, jobId, subject }: Envelope,
  { settings }: Job,
): Promise<Envelope[]> {
  if (subject !== WINDOWED) return [];
  const open = `(select count(*) from steps where tenant = $1 and job_id = $2 and subject = '${WINDOWED}' and state in ('pending', 'running'))`;
  return tx.query<Envelope>(
    `update steps s set state = 'pending', check_at = now() + ${UNCLAIMED}
     where tenant = $1 and job_id = $2 and id = any(array(
       select id from steps where tenant = $1 and job_id = $2 and state = 'held'
       order by serial limit ${settings.sequential ? 1 : `greatest(1, ${SHARE} - ${open})`} for update skip locked
     )) returning ${ENVELOPE}`,
    [tenant, jobId],
  );
}

/** Puts a step back. With an error it has spent an attempt. */
export async function releaseStep(sql: Sql, lease: string, delayMs: number, error?: string): Promise<void> {
  await sql.query(
    `update steps set state = 'pending', lease = null, attempts = attempts + ($3::text is not null)::int,
       error = coalesce($3, error),
       due_at = now() + $2 * interval '1 millisecond', check_at = now() + $2 * interval '1 millisecond'
     where ${LEASED}`,
    [lease, delayMs, error ?? null],
  );
}

export async function failStep(tx: Sql, lease: string, error: string): Promise<boolean> {
  const rows = await tx.query(
    `update steps set state = 'failed', ended_at = now(), lease = null, error = $2 where ${LEASED} returning 1`,
    [lease, error],
  );
  return rows.length > 0;
}

/** Returns the leases that still hold, for jobs that are not cancelled. */
export async function renewLeases(sql: Sql, leases: readonly string[]): Promise<string[]> {
  const rows = await sql.query<{ lease: string }>(
    `update steps s set check_at = now() + interval '${LEASE_SECONDS} seconds' from jobs j
     where lease = any($1::uuid[]) and j.tenant = s.tenant and j.id = s.job_id and (j.status <> 'cancelled' or ${MAY_RUN})
     returning lease`,
    [leases],
  );
  return rows.map(({ lease }) => lease);
}

/** Frees the steps whose worker has stopped sending heartbeats, or all that run but for the given leases. */
export async function reclaimSteps(sql: Sql, { all, except }: { all: boolean; except: readonly string[] }) {
  await sql.query(
    `update steps set state = 'pending', lease = null, crashes = crashes + 1, check_at = now()
     where state = 'running' and ($1 or check_at < now()) and lease <> all($2::uuid[])`,
    [all, except],
  );
}

/** Steps that are due and unclaimed. The longer one has waited, the less often it is announced. */
export function overdueSteps(sql: Sql): Promise<Envelope[]> {
  return sql.query<Envelope>(
    `update steps s set check_at = now() + least(${UNCLAIMED} + (now() - due_at) / 2, interval '5 minutes')
     where (tenant, job_id, id) in (
       select s.tenant, s.job_id, s.id from steps s join jobs j on j.tenant = s.tenant and j.id = s.job_id
       where s.state = 'pending' and s.check_at <= now() and ${MAY_RUN}
       limit 2000 for update of s skip locked
     ) returning ${ENVELOPE}`,
  );
}

/** After the bus has lost its queues. */
export async function markAllOverdue(sql: Sql): Promise<void> {
  await sql.query("update steps set check_at = due_at where state = 'pending'");
}

/** Gives a job's waiting and failed steps a fresh start. */
export function reviveSteps(tx: Sql, job: JobRef): Promise<Envelope[]> {
  return tx.query<Envelope>(
    `with s as (
       update steps set state = 'pending', attempts = 0, crashes = 0, due_at = now(), check_at = now() + ${UNCLAIMED}
       where tenant = $1 and job_id = $2 and state in ('pending', 'failed') returning *
     ) select ${ENVELOPE} from s order by serial`,
    [job.tenant, job.id],
  );
}
