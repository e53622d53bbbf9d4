import {
  nextStatus,
  type DocumentSummary,
  type Halt,
  type Job,
  type JobCommand,
  type JobRef,
  type JobStatus,
  type TargetState,
} from '#contracts';
import { json, type Sql } from '../database/database.js';

export const JOB_COLUMNS =
  'j.tenant, j.project, j.id, j.settings, j.source, j.document, j.brief, to_json(j.created_at) as "createdAt"';

export async function findJob(sql: Sql, tenant: string, id: string) {
  const [job] = await sql.query<Job & { status: JobStatus; fingerprint: string; traceparent: string }>(
    `select ${JOB_COLUMNS}, j.status, j.fingerprint, j.traceparent from jobs j where tenant = $1 and id = $2`,
    [tenant, id],
  );
  return job;
}

/** Returns false if the id is taken. */
export async function insertJob(
  tx: Sql,
  job: Omit<Job, 'document' | 'brief' | 'createdAt'>,
  { fingerprint, budget, traceparent }: { fingerprint: string; budget: number | null; traceparent: string },
): Promise<boolean> {
  const rows = await tx.query(
    `with job as (
       insert into jobs (tenant, project, id, status, settings, source, fingerprint, budget, traceparent)
       values ($1, $2, $3, 'running', $4::jsonb, $5::jsonb, $6, $7, $8) on conflict do nothing
       returning tenant, project, id, settings
     ), languages as (
       insert into targets (tenant, project, job_id, language)
       select tenant, project, id, jsonb_array_elements_text(settings -> 'to') from job
     ) select 1 from job`,
    [job.tenant, job.project, job.id, json(job.settings), json(job.source), fingerprint, budget, traceparent],
  );
  return rows.length > 0;
}

export async function recordDocument(tx: Sql, job: JobRef, document: DocumentSummary): Promise<void> {
  await tx.query('update jobs set document = $3::jsonb where tenant = $1 and id = $2', [
    job.tenant,
    job.id,
    json(document),
  ]);
}

export async function recordBrief(tx: Sql, job: JobRef, key: string): Promise<void> {
  await tx.query('update jobs set brief = $3 where tenant = $1 and id = $2 and brief is null', [
    job.tenant,
    job.id,
    key,
  ]);
}

/** Applies the first of the commands that the state table allows, inside a transaction. Returns whether one did. */
export async function changeJob(tx: Sql, job: JobRef, commands: JobCommand[], halt?: Halt): Promise<boolean> {
  const key = [job.tenant, job.id];
  const [row] = await tx.query<{ status: JobStatus }>(
    'select status from jobs where tenant = $1 and id = $2 for no key update',
    key,
  );
  if (!row) return false;
  // Read after the lock is held, so that of two languages that end together the second sees the first.
  const targets = await tx.query<{ state: TargetState }>(
    'select state from targets where tenant = $1 and job_id = $2',
    key,
  );
  const states = targets.map(({ state }) => state);
  const status = commands.map((command) => nextStatus(row.status, command, states)).find(Boolean);
  if (!status) return false;
  await tx.query(
    // To resume a job that waits over its estimate is to approve that.
    `update jobs set status = $3, halt = $4::jsonb, updated_at = now(),
       estimate_approved = estimate_approved or ($5 and halt ->> 'cause' is not distinct from 'estimate')
     where tenant = $1 and id = $2`,
    [...key, status, json(halt), commands.includes('resume')],
  );
  if (status !== 'running') await queueNotices(tx, job, status);
  return true;
}

/** A step for each of the job's webhooks, in the transaction of the change that they tell of. The sweeper announces them. */
async function queueNotices(tx: Sql, job: JobRef, status: JobStatus): Promise<void> {
  await tx.query(
    `insert into steps (tenant, project, job_id, traceparent, id, subject, data, state, check_at)
     select tenant, project, id, traceparent, 'job.stopped/' || gen_random_uuid(), 'job.stopped',
       jsonb_build_object('status', $3::text, 'hook', hook - 1), 'pending', now()
     from jobs, generate_series(1, jsonb_array_length(settings -> 'webhooks')) hook where tenant = $1 and id = $2`,
    [job.tenant, job.id, status],
  );
}
