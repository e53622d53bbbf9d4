import { oneLine, type MemoryEntry } from '#contracts';
import { json, pagesOf, type Sql } from '../database/database.js';
import { sha256 } from '../store/object-store.js';
import { AS_PAIR, IN_SCOPE, PAIR_COLUMNS, scopeKey, type PairScope, type ProjectScope } from './scope.js';

export interface Remembered extends Pick<MemoryEntry, 'source' | 'target' | 'origin'> {
  /** For a correction: the text that it replaced, and the checksums of its neighbours. */
  was?: string | undefined;
  before?: string | undefined;
  after?: string | undefined;
}

/** The same for a text however it is wrapped. */
export function memoryKey(source: string): string {
  return sha256(oneLine(source)).slice(0, 20);
}

/** A machine's translation never replaces a person's. */
export async function remember(
  tx: Sql,
  scope: PairScope,
  job: string | null,
  entries: readonly Remembered[],
) {
  const byKey = new Map<string, Remembered>();
  for (const entry of entries) {
    const key = memoryKey(entry.source);
    if (entry.origin !== 'job' || !byKey.has(key)) byKey.set(key, entry);
  }
  for (const page of pagesOf([...byKey]))
    await tx.query(
      `insert into memory (${PAIR_COLUMNS}, job_id, key, origin, body)
     select $1, $2, $3, $4, $5, key, value ->> 'origin', value from jsonb_each($6::jsonb)
     on conflict (${PAIR_COLUMNS}, key) do update
       set origin = excluded.origin, body = excluded.body, job_id = excluded.job_id, updated_at = now()
       where (excluded.origin <> 'job' or memory.origin = 'job') and memory.body <> excluded.body`,
      [...scopeKey(scope), job, json(Object.fromEntries(page))],
    );
}

export interface MemoryQuery {
  search?: string | undefined;
  job?: string | undefined;
  origins?: MemoryEntry['origin'][];
}

const MATCHING = `${IN_SCOPE} and ($6::text is null or job_id = $6)
  and ($5::text is null or strpos(lower((body ->> 'source') || ' ' || (body ->> 'target')), lower($5)) > 0)`;

/** Newest first. */
export async function listMemory(
  sql: Sql,
  scope: ProjectScope,
  query: MemoryQuery,
  limit: number,
  offset = 0,
) {
  // The page is cut first, or every row's entry would be built only to be sorted away.
  const rows = await sql.query<{ entry: Remembered & MemoryEntry }>(
    `select body || ${AS_PAIR} || jsonb_build_object('job', job_id) as entry from (
       select * from memory where ${MATCHING} and coalesce(origin = any($7::text[]), true)
       order by updated_at desc, key limit $8 offset $9
     ) page order by updated_at desc, key`,
    [...scopeKey(scope), query.search ?? null, query.job ?? null, query.origins ?? null, limit, offset],
  );
  return rows.map(({ entry }) => entry);
}

export type Recalled = Pick<Remembered, 'source' | 'target' | 'origin'>;

/** The texts alone of a pair's newest entries, which takes a fraction of the time of a listing. */
export async function recentTexts(
  sql: Sql,
  scope: PairScope,
  limit: number,
  longest: number,
): Promise<Recalled[]> {
  const [row] = await sql.query<{ entries: string | null }>(
    `select string_agg(body::text, ',') as entries from (
       select body from memory where (${PAIR_COLUMNS}) = ($1, $2, $3, $4) order by updated_at desc, key limit $5
     ) newest where length(body ->> 'source') <= $6`,
    [...scopeKey(scope), limit, longest],
  );
  return JSON.parse(`[${row!.entries ?? ''}]`) as Recalled[];
}

/** Also from the approved units, or the next job would bring them back. Returns how many entries went. */
export async function forget(tx: Sql, scope: ProjectScope, { search, job }: MemoryQuery): Promise<number> {
  const key = [...scopeKey(scope), search ?? null, job ?? null];
  await tx.query(
    `delete from approved_units where tenant = $1 and project = $2
       and ($3::text is null or body ->> 'from' = $3) and ($4::text is null or body ->> 'to' = $4)
       and ($6::text is null or job_id = $6)
       and ($5::text is null or strpos(lower((body ->> 'source') || ' ' || (body ->> 'text')), lower($5)) > 0)`,
    key,
  );
  const [row] = await tx.query<{ count: number }>(
    `with gone as (delete from memory where ${MATCHING} returning 1) select count(*)::int from gone`,
    key,
  );
  return row!.count;
}

/** Changes whenever anything that a person has settled in the project does. */
export async function memoryVersion(sql: Sql, tenant: string, project: string): Promise<string> {
  const settled = [
    "terms where status <> 'pending'",
    "memory where origin <> 'job'",
    "proposals where status <> 'pending'",
  ];
  const versions = settled.map(
    (rows) => `(select concat(count(*), max(updated_at)) from ${rows} and tenant = $1 and project = $2)`,
  );
  const [row] = await sql.query<{ version: string }>(`select md5(${versions.join(' || ')}) as version`, [
    tenant,
    project,
  ]);
  return row!.version;
}
