import type { Dossier, JobRef } from '#contracts';
import { json, type Sql } from '../database/database.js';

export interface NumberedDossier extends Dossier {
  /** That of the call that made it. Researching again starts from the next. */
  attempt: number;
}

export async function latestDossier(sql: Sql, { tenant, id }: JobRef): Promise<NumberedDossier | undefined> {
  const [row] = await sql.query<{ body: NumberedDossier }>(
    'select body from dossiers where tenant = $1 and job_id = $2 order by attempt desc limit 1',
    [tenant, id],
  );
  return row?.body;
}

/** For `translate` alone. */
export async function saveDossier(
  tx: Sql,
  { tenant, project, id }: JobRef,
  dossier: NumberedDossier,
): Promise<void> {
  await tx.query(
    'insert into dossiers (tenant, project, job_id, attempt, body) values ($1, $2, $3, $4, $5::jsonb) on conflict do nothing',
    [tenant, project, id, dossier.attempt, json(dossier)],
  );
}
