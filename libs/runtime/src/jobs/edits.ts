import type { Edit, EditRequest } from '#contracts';
import { json, type Sql } from '../database/database.js';
import { TARGET, targetKey, type Target } from './targets.js';

const EDIT = `json_strip_nulls(json_build_object(
  'unit', unit, 'revision', revision, 'text', text, 'heard', heard, 'by', author, 'at', edited_at)) as edit`;

export async function loadEdits(sql: Sql, target: Target): Promise<Edit[]> {
  const rows = await sql.query<{ edit: Edit }>(
    `select ${EDIT} from edits where ${TARGET} order by unit`,
    targetKey(target),
  );
  return rows.map(({ edit }) => edit);
}

/** For the gateway alone. An edit is saved only on top of the revision that its author saw; returns those that were. */
export async function saveEdits(
  sql: Sql,
  target: Target,
  by: string,
  edits: readonly (EditRequest & { unit: number })[],
) {
  const rows = await sql.query<{ edit: Edit }>(
    `insert into edits (tenant, job_id, language, project, author, unit, revision, text, heard)
     select $1, $2, $3, $4, $5, unit, revision + 1, text, heard
     from jsonb_to_recordset($6::jsonb) as given (unit int, revision int, text text, heard text)
     on conflict (tenant, job_id, language, unit) do update
       set revision = excluded.revision, text = excluded.text, heard = excluded.heard, author = $5, edited_at = now()
       where edits.revision = excluded.revision - 1
     returning ${EDIT}`,
    [...targetKey(target), target.job.project, by, json(edits)],
  );
  return rows.map(({ edit }) => edit);
}
