import type {
  Artifact,
  DocumentSummary,
  JobPage,
  JobSettings,
  JobView,
  TargetState,
  UnitCounts,
} from '#contracts';
import { modelsOf } from '#planning';
import { Database } from '#runtime';
import { Injectable, NotFoundException } from '@nestjs/common';

interface Row extends Pick<JobView, 'id' | 'project' | 'status' | 'halt' | 'source' | 'traceId'> {
  tenant: string;
  serial: string;
  settings: JobSettings;
  document: DocumentSummary | null;
  spent: number;
  budget: number | null;
  createdAt: Date;
  updatedAt: Date;
  targets: ({ language: string; state: TargetState; activity: JobView['activity'] } & Omit<
    UnitCounts,
    'translatable'
  >)[];
  artifacts: Artifact[] | null;
}

const SELECT = `select tenant, id, serial::text, project, status, halt, settings, source ->> 'name' as source, document,
    spent::float8, budget::float8, substr(traceparent, 4, 32) as "traceId", created_at as "createdAt", updated_at as "updatedAt",
    (select json_agg(t) from (
      select language, state, approved, unverified, rejected, exported, activity from targets where tenant = j.tenant and job_id = j.id
    ) t) as targets,
    (select json_agg(a) from (
      select language, name, role, media_type as "mediaType", size, sha256 from artifacts
      where tenant = j.tenant and job_id = j.id and current order by language, role, name
    ) a) as artifacts
  from jobs j`;

/** Batches run side by side and end in waves, so the estimate leads at first and the pace takes over. */
function secondsLeft({ status, document, updatedAt }: Row, { translatable, approved, rejected }: UnitCounts) {
  if (status !== 'running' || !document) return null;
  const elapsed = (Date.now() - updatedAt.getTime()) / 1000;
  const done = (approved + rejected) / translatable;
  const byEstimate = Math.max(0, document.estimate.seconds - elapsed);
  if (done === 0) return Math.ceil(byEstimate) || null;
  const byPace = (elapsed * (1 - done)) / done;
  return Math.ceil(done < 0.2 && byEstimate > 0 ? Math.min(byEstimate, byPace) : byPace);
}

function viewOf(row: Row): JobView {
  const { id, project, status, halt, source, settings, document, traceId } = row;
  const targets = row.targets
    .toSorted((a, b) => settings.to.indexOf(a.language) - settings.to.indexOf(b.language))
    .map(({ language, state, approved, unverified, rejected, exported }) => ({
      language,
      state,
      units: { translatable: document?.units ?? 0, approved, unverified, rejected, exported },
    }));
  const total = (field: keyof UnitCounts) => targets.reduce((sum, target) => sum + target.units[field], 0);
  const units = {
    translatable: total('translatable'),
    approved: total('approved'),
    unverified: total('unverified'),
    rejected: total('rejected'),
    exported: total('exported'),
  };
  const { engine, model } = settings.models.translator;
  return {
    id,
    project,
    status,
    // A scheduled wait is over when its time has come, whoever has noticed.
    halt: halt?.until && Date.parse(halt.until) < Date.now() ? null : halt,
    source,
    format: document?.format ?? null,
    from: document?.language ?? settings.from ?? null,
    preset: settings.preset,
    engine,
    model,
    notices: [...(document?.notices ?? []), ...settings.skipped],
    task: settings.task,
    section: settings.section,
    activity: row.targets.find(({ activity, state }) => activity && state === 'producing')?.activity ?? null,
    transcribes: settings.speechEngines !== undefined && settings.subtitleTrack === undefined,
    speechEngines: settings.speechEngines ?? [],
    degraded: document?.degraded === true,
    held: settings.held === true,
    targets,
    units,
    cost: {
      usd: modelsOf(settings).every(({ price }) => price) || row.spent > 0 ? row.spent : null,
      budget: row.budget,
    },
    estimate: document?.estimate ?? null,
    secondsLeft: secondsLeft(row, units),
    artifacts: row.artifacts ?? [],
    traceId,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

export const noSuchJob = (id: string) =>
  new NotFoundException(`There is no job "${id}"; "dragoman jobs" lists them.`);

@Injectable()
export class JobViews {
  constructor(private readonly database: Database) {}

  async one(tenant: string, id: string): Promise<JobView> {
    const [row] = await this.database.query<Row>(`${SELECT} where tenant = $1 and id = $2`, [tenant, id]);
    if (!row) throw noSuchJob(id);
    return viewOf(row);
  }

  async many(jobs: readonly { tenant: string; id: string }[]): Promise<{ tenant: string; view: JobView }[]> {
    const rows = await this.database.query<Row>(
      `${SELECT} where (tenant, id) in (select * from unnest($1::text[], $2::text[]))`,
      [jobs.map(({ tenant }) => tenant), jobs.map(({ id }) => id)],
    );
    return rows.map((row) => ({ tenant: row.tenant, view: viewOf(row) }));
  }

  /** Newest first. */
  async page(
    tenant: string,
    query: { project?: string; status?: string; after?: string; limit: number },
  ): Promise<JobPage> {
    const rows = await this.database.query<Row>(
      `${SELECT} where tenant = $1 and ($2::text is null or project = $2) and ($3::text is null or status = $3)
         and ($4::bigint is null or j.serial < $4) order by j.serial desc limit $5`,
      [tenant, query.project ?? null, query.status ?? null, query.after ?? null, query.limit + 1],
    );
    const shown = rows.slice(0, query.limit);
    return { jobs: shown.map(viewOf), next: rows.length > shown.length ? shown.at(-1)!.serial : null };
  }
}
