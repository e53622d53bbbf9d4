import type { JobRef, TargetState } from '#contracts';
import { json, type Sql } from '../database/database.js';
import { changeJob } from './jobs.js';

/** One target language of a job. */
export interface Target {
  job: JobRef;
  language: string;
}

export const TARGET = 'tenant = $1 and job_id = $2 and language = $3';
export const targetKey = ({ job, language }: Target) => [job.tenant, job.id, language];

export interface Tally {
  openBatches: number;
  approved?: number;
  unverified?: number;
  rejected?: number;
}

/** Adds to the counters, and returns how many batches are still open. The row's lock makes exactly one caller see 0. */
export async function addToTally(tx: Sql, target: Target, change: Tally): Promise<number> {
  const [row] = await tx.query<{ open: number }>(
    `update targets set state = 'translating', open_batches = open_batches + $4,
       approved = approved + $5, unverified = unverified + $6, rejected = rejected + $7
     where ${TARGET} returning open_batches as open`,
    [
      ...targetKey(target),
      change.openBatches,
      change.approved ?? 0,
      change.unverified ?? 0,
      change.rejected ?? 0,
    ],
  );
  return row!.open;
}

/** `seal` is the hash of the manifest that review has closed. */
export async function sealTarget(tx: Sql, target: Target, seal: string): Promise<void> {
  await tx.query(`update targets set state = 'sealed', seal = $4 where ${TARGET}`, [
    ...targetKey(target),
    seal,
  ]);
}

export async function findTarget(sql: Sql, target: Target) {
  const [row] = await sql.query<{ state: TargetState; seal: string | null }>(
    `select state, seal from targets where ${TARGET}`,
    targetKey(target),
  );
  return row;
}

/** The edition is proved, and more is being made from it. */
export async function startProducing(tx: Sql, target: Target, exported?: number): Promise<void> {
  await tx.query(
    `update targets set state = 'producing', exported = coalesce($4, exported) where ${TARGET}`,
    [...targetKey(target), exported ?? null],
  );
}

/** Returns a function to tell how far a long step is. It writes at most once a second, and nothing waits for it. */
export function activityOf(sql: Sql, target: Target, name: string): (share: number) => void {
  let toldAt = 0;
  return (share) => {
    if (Date.now() - toldAt < 1000) return;
    toldAt = Date.now();
    const activity = json({ name, share: Math.round(share * 100) / 100 });
    sql
      .query(`update targets set activity = $4::jsonb where ${TARGET}`, [...targetKey(target), activity])
      .catch(() => undefined);
  };
}

/** Ends one language, and the job with it if it is the last. */
export async function endTarget(
  tx: Sql,
  target: Target,
  state: 'published' | 'withheld' | 'staged',
  exported?: number,
) {
  await tx.query(
    `update targets set state = $4, exported = coalesce($5, exported), activity = null where ${TARGET}`,
    [...targetKey(target), state, exported ?? null],
  );
  await changeJob(tx, target.job, ['publish', 'withhold']);
}
