import { json, type Sql } from '../database/database.js';
import { IN_SCOPE, PAIR_COLUMNS, scopeKey, type PairScope, type ProjectScope } from './scope.js';

export interface EngineRecord {
  system: string;
  good: number;
  total: number;
}

/** A row for each job, so that counting a job again changes nothing. */
export async function saveRecords(tx: Sql, scope: PairScope, job: string, records: readonly EngineRecord[]) {
  await tx.query(
    `insert into engine_records (${PAIR_COLUMNS}, job_id, system, good, total)
     select $1, $2, $3, $4, $5, record.* from jsonb_to_recordset($6::jsonb) as record (system text, good float8, total float8)
     on conflict (${PAIR_COLUMNS}, job_id, system) do update set good = excluded.good, total = excluded.total`,
    [...scopeKey(scope), job, json(records)],
  );
}

/** Each engine's share of good work, pulled toward the usual while there is little of it. */
export async function engineWeights(sql: Sql, scope: ProjectScope): Promise<Record<string, number>> {
  const rows = await sql.query<{ system: string; weight: number }>(
    `select system, (sum(good) + 18) / (sum(total) + 20) as weight from engine_records where ${IN_SCOPE} group by system order by system`,
    scopeKey(scope),
  );
  return Object.fromEntries(rows.map(({ system, weight }) => [system, weight]));
}
