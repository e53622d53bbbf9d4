import { baseLanguage, ROLES, type Candidate, type Job, type JobRef, type Unit } from '#contracts';
import { json, type Sql } from '../database/database.js';
import { sha256 } from '../store/object-store.js';

/** A unit that an earlier job approved, with the checksums of its neighbours there. */
export interface ApprovedUnit extends Pick<Candidate, 'text' | 'system' | 'prompt' | 'call' | 'verified'> {
  job: string;
  unit: number;
  checksum: string;
  source: string;
  /** Whether it followed the glossary of its time. */
  glossed: boolean;
  /** The terms in it that a person had given or approved, as they were then. */
  given?: { source: string; target: string }[] | undefined;
  before?: string | undefined;
  after?: string | undefined;
}

/** All the settings that shape a translation. Only units made to the same recipe are reused. */
function recipeOf({ settings, document }: Job, language: string): string {
  const { goal, steps, models, guidance, sequential } = settings;
  const systems = JSON.stringify(models, ['translator', 'candidates', ...ROLES, 'engine', 'model']);
  return sha256(
    JSON.stringify([document!.language, language, goal, steps, systems, guidance, sequential]),
  ).slice(0, 32);
}

export function placeOf(units: readonly Unit[], unit: number) {
  return {
    unit,
    checksum: units[unit]!.checksum,
    before: units[unit - 1]?.checksum,
    after: units[unit + 1]?.checksum,
  };
}

/** For `review` alone. */
export async function rememberApproved(tx: Sql, job: Job, language: string, units: readonly ApprovedUnit[]) {
  if (units.length === 0 || job.settings.replayOf) return;
  await tx.query(
    `insert into approved_units (tenant, project, recipe, job_id, checksum, unit, body)
     select $1, $2, $3, $4, body ->> 'checksum', (body ->> 'unit')::int, body || $6::jsonb from jsonb_array_elements($5::jsonb) body
     on conflict (tenant, project, recipe, checksum, job_id, unit) do update set body = excluded.body`,
    [
      job.tenant,
      job.project,
      recipeOf(job, language),
      job.id,
      json(units),
      json({ from: baseLanguage(job.document!.language), to: language }),
    ],
  );
}

/** A line such as "Yes." recurs without end, so only so many of its translations are looked at. */
const MOST_FOR_ONE_TEXT = 200;

export async function findApproved(sql: Sql, job: Job, language: string, checksums: readonly string[]) {
  const rows = await sql.query<{ body: ApprovedUnit }>(
    `select body from jsonb_array_elements_text($4::jsonb) wanted, lateral (
       select body from approved_units where tenant = $1 and project = $2 and recipe = $3 and checksum = wanted
       order by job_id, unit limit ${MOST_FOR_ONE_TEXT}
     ) found`,
    [job.tenant, job.project, recipeOf(job, language), json([...new Set(checksums)])],
  );
  return rows.map(({ body }) => body);
}

/** Keeps later jobs from reusing what models wrote for this one. People's corrections stay, as do the `spared` languages. */
export async function forgetTexts(
  tx: Sql,
  { tenant, id }: JobRef,
  spared: readonly string[] = [],
): Promise<void> {
  await tx.query(
    `with bought as (delete from replies where tenant = $1 and job_id = $2),
       approved as (delete from approved_units where tenant = $1 and job_id = $2 and body ->> 'to' <> all($3::text[]))
     delete from memory where tenant = $1 and job_id = $2 and origin = 'job' and language <> all($3::text[])`,
    [tenant, id, spared],
  );
}
