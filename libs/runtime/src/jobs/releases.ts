import { RELEASE_TRANSITIONS, type ReleaseCommand, type ReleaseDetails, type ReleaseState } from '#contracts';
import type { Release, ReleaseFile } from '#providers/delivery/index';
import { json, type Sql } from '../database/database.js';
import { TARGET, targetKey, type Target } from './targets.js';

/** A release as it is stored: its files by key instead of by path. */
export type Package = Omit<Release, 'files'> & { files: (Omit<ReleaseFile, 'path'> & { key: string })[] };

export interface ReleaseRecord {
  state: ReleaseState;
  /** `thumbnail` is the key of a picture. */
  mended: Partial<ReleaseDetails> & { thumbnail?: string };
  /** The key of the body that review has approved. */
  postBody: string | null;
  postDate: string;
  package: Package | null;
  edition: string | null;
  approvedEdition: string | null;
  approvedBy: string | null;
  memos: Record<string, object>;
  places: Record<string, { url: string; notes: string[]; isPublic?: boolean }>;
}

export async function findRelease(sql: Sql, target: Target): Promise<ReleaseRecord | undefined> {
  const [row] = await sql.query<ReleaseRecord>(
    `select state, mended, post_body as "postBody", post_date as "postDate", package, edition,
       approved_edition as "approvedEdition", approved_by as "approvedBy", memos, places from releases where ${TARGET}`,
    targetKey(target),
  );
  return row;
}

export async function openRelease(tx: Sql, target: Target): Promise<void> {
  await tx.query(
    'insert into releases (tenant, job_id, language, project) values ($1, $2, $3, $4) on conflict do nothing',
    [...targetKey(target), target.job.project],
  );
}

async function move(
  tx: Sql,
  target: Target,
  command: ReleaseCommand,
  { set = '', only = 'true', values = [] as unknown[] } = {},
) {
  const { from, to } = RELEASE_TRANSITIONS[command];
  const rows = await tx.query(
    `update releases set state = $4 ${set} where ${TARGET} and state = any($5::text[]) and ${only} returning 1`,
    [...targetKey(target), to, from, ...values],
  );
  return rows.length > 0;
}

/** Each of these returns whether the release's state allowed it. Any change lets an approval lapse. */
export const moveRelease = {
  change: (tx: Sql, target: Target, mended: ReleaseRecord['mended'] = {}) =>
    move(tx, target, 'change', {
      set: ', mended = mended || $6::jsonb, edition = null, approved_edition = null, approved_by = null',
      values: [json(mended)],
    }),
  stage: (tx: Sql, target: Target, staged: Package, edition: string) =>
    move(tx, target, 'stage', {
      set: ', package = $6::jsonb, edition = $7',
      values: [json(staged), edition],
    }),
  approve: (tx: Sql, target: Target, edition: string, by: string) =>
    move(tx, target, 'approve', {
      set: ', approved_edition = $6, approved_by = $7, approved_at = now()',
      only: 'edition = $6',
      values: [edition, by],
    }),
  finish: (tx: Sql, target: Target) => move(tx, target, 'finish'),
  abort: (tx: Sql, target: Target) => move(tx, target, 'abort', { set: ", edition = null, places = '{}'" }),
};

export async function noteInRelease(
  sql: Sql,
  target: Target,
  column: 'memos' | 'places',
  id: string,
  value: object,
): Promise<void> {
  await sql.query(`update releases set ${column} = ${column} || $4::jsonb where ${TARGET}`, [
    ...targetKey(target),
    json({ [id]: value }),
  ]);
}

export async function recordPostBody(tx: Sql, target: Target, key: string): Promise<void> {
  await tx.query(`update releases set post_body = $4 where ${TARGET}`, [...targetKey(target), key]);
}
