import type { Candidate, Verdict } from '#contracts';
import { json, pagesOf, type Sql } from '../database/database.js';
import { TARGET, targetKey, type Target } from './targets.js';

/** A run of consecutive units. */
export interface Range {
  first: number;
  count: number;
}

const IN_RANGE = `${TARGET} and unit >= $4 and unit < $5`;
const rangeKey = (target: Target, { first, count }: Range) => [...targetKey(target), first, first + count];

/** For `translate` alone. */
export async function insertCandidates(
  tx: Sql,
  target: Target,
  candidates: readonly Candidate[],
): Promise<void> {
  for (const page of pagesOf(candidates))
    await tx.query(
      `insert into candidates (tenant, job_id, language, project, unit, id, body)
     select $1, $2, $3, $4, (body ->> 'unit')::int, body ->> 'id', body from jsonb_array_elements($5::jsonb) body
     on conflict do nothing`,
      [...targetKey(target), target.job.project, json(page)],
    );
}

/** For `review` alone. */
export async function saveVerdicts(tx: Sql, target: Target, verdicts: readonly Verdict[]): Promise<void> {
  if (verdicts.length === 0) return;
  await tx.query(
    `insert into verdicts (tenant, job_id, language, project, unit, body)
     select $1, $2, $3, $4, (body ->> 'unit')::int, body from jsonb_array_elements($5::jsonb) body
     on conflict (tenant, job_id, language, unit) do update set body = excluded.body`,
    [...targetKey(target), target.job.project, json(verdicts)],
  );
}

/** Where one unit stands: what has been written for it, oldest first, and what review made of that. */
export interface Draft {
  unit: number;
  candidates: Candidate[];
  verdict?: Verdict | undefined;
}

/** One draft for each unit of the range. */
export async function loadDrafts(sql: Sql, target: Target, range: Range): Promise<Draft[]> {
  const [row] = await sql.query<{ candidates: Candidate[] | null; verdicts: Verdict[] | null }>(
    `select (select json_agg(body) from candidates where ${IN_RANGE}) as candidates,
            (select json_agg(body) from verdicts where ${IN_RANGE}) as verdicts`,
    rangeKey(target, range),
  );
  const drafts: Draft[] = Array.from({ length: range.count }, (_, i) => ({
    unit: range.first + i,
    candidates: [],
  }));
  const oldestFirst = (row!.candidates ?? []).sort((a, b) => a.round - b.round || (a.id < b.id ? -1 : 1));
  for (const candidate of oldestFirst) drafts[candidate.unit - range.first]!.candidates.push(candidate);
  for (const verdict of row!.verdicts ?? []) drafts[verdict.unit - range.first]!.verdict = verdict;
  return drafts;
}

const PAGE = 1000;

/** In pages, so that a long book does not hold the database up or swell its memory. */
export async function loadAllDrafts(sql: Sql, target: Target, units: number): Promise<Draft[]> {
  const pages: Draft[][] = [];
  for (let first = 0; first < units; first += PAGE) {
    pages.push(await loadDrafts(sql, target, { first, count: Math.min(PAGE, units - first) }));
  }
  return pages.flat();
}

/** The candidate that review has chosen. */
export function chosen({ candidates, verdict }: Draft): Candidate | undefined {
  return candidates.find(({ id }) => id === verdict?.choice);
}
