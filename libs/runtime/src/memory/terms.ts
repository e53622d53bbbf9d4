import type { ProjectTerm, Term, TermStatus } from '#contracts';
import { json, type Sql } from '../database/database.js';
import { AS_PAIR, IN_SCOPE, PAIR_COLUMNS, scopeKey, type PairScope, type ProjectScope } from './scope.js';

export { pairOf, type PairScope, type ProjectScope } from './scope.js';

export async function listTerms(sql: Sql, scope: ProjectScope, status?: TermStatus): Promise<ProjectTerm[]> {
  const rows = await sql.query<{ term: ProjectTerm }>(
    `select body || ${AS_PAIR} || jsonb_build_object('status', status, 'job', job_id) as term from terms
     where ${IN_SCOPE} and ($5::text is null or status = $5) order by source_language, language, source`,
    [...scopeKey(scope), status ?? null],
  );
  return rows.map(({ term }) => term);
}

/** A person's terms replace what is there. A job's discoveries wait as pending, and replace nothing. */
export async function addTerms(
  tx: Sql,
  scope: PairScope,
  terms: readonly Term[],
  discoveredBy?: string,
): Promise<void> {
  if (terms.length === 0) return;
  await tx.query(
    `insert into terms (${PAIR_COLUMNS}, job_id, status, source, body)
     select distinct on (body ->> 'source') $1, $2, $3, $4, $5, case when $5::text is null then 'approved' else 'pending' end,
       body ->> 'source', body - 'discovered' - 'status'
     from jsonb_array_elements($6::jsonb) body
     on conflict (${PAIR_COLUMNS}, source) do update
       set status = 'approved', body = excluded.body, job_id = null, updated_at = now() where excluded.status = 'approved'`,
    [...scopeKey(scope), discoveredBy ?? null, json(terms)],
  );
}

/** Without `sources`, all that are pending. Returns how many there were. */
export async function settleTerms(
  sql: Sql,
  scope: ProjectScope,
  status: TermStatus,
  sources?: readonly string[],
) {
  const rows = await sql.query(
    `update terms set status = $5, updated_at = now()
     where ${IN_SCOPE} and coalesce(source = any($6::text[]), status = 'pending') returning 1`,
    [...scopeKey(scope), status, sources ?? null],
  );
  return rows.length;
}
