import {
  outputName,
  runEvent,
  stepAfter,
  type Artifact,
  type Job,
  type JobEvent,
  type Manifest,
  type ProductionStep,
  type Run,
  type Work,
} from '#contracts';
import {
  Database,
  endTarget,
  findRelease,
  fromUnitJson,
  ObjectStore,
  Purchases,
  TARGET,
  targetKey,
  type Sql,
  type Step,
} from '#runtime';
import { Injectable } from '@nestjs/common';
import type { StoredArtifact } from '../artifacts.js';

/** A job that only narrates has no target language, and speaks its source's. */
export const spokenLanguage = ({ settings, document }: Job, language: string) =>
  settings.task === 'narrate' ? document!.language : language;

/** `book.es.m4b` for a translation, and `book.m4b` for a narration of the source itself. */
export function productName({ source, settings }: Job, language: string, extension: string): string {
  return outputName(source.name, settings.task === 'narrate' ? '' : language, extension, settings.section);
}

/** The next step that the job takes, or else its end. */
export async function goOn(tx: Sql, { job }: Step, done: ProductionStep, run: Run): Promise<JobEvent[]> {
  const next = job.settings.production && stepAfter(done, job.settings.production);
  if (next) return [runEvent(next, run)];
  await endTarget(tx, { job, language: run.language }, 'published');
  return [];
}

const LONGEST_WORK_MS = 12 * 3600_000;

/** What the steps after an edition have in common. */
@Injectable()
export class Workshop {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly purchases: Purchases,
  ) {}

  /** The files that a language lists now. */
  files(job: Job, language: string): Promise<StoredArtifact[]> {
    return this.database.query(
      `select name, role, key, media_type as "mediaType", size, sha256 from artifacts where ${TARGET} and current order by name`,
      targetKey({ job, language }),
    );
  }

  async file(job: Job, language: string, role: Artifact['role'], ending = ''): Promise<StoredArtifact> {
    return (await this.files(job, language)).find(
      (file) => file.role === role && file.name.endsWith(ending),
    )!;
  }

  async manifest(job: Job, language: string): Promise<Manifest> {
    const { key } = await this.file(job, language, 'report', 'manifest.json');
    return fromUnitJson(await this.store.get(key));
  }

  async read<T>({ key }: StoredArtifact): Promise<T> {
    return JSON.parse((await this.store.get(key)).toString()) as T;
  }

  /** What a person has mended comes before what the job was given. */
  async workOf(job: Job, language: string): Promise<Partial<Work>> {
    const { title, author } = (await findRelease(this.database, { job, language }))?.mended ?? {};
    return { ...job.settings.work, ...(title && { title }), ...(author && { author }) };
  }

  /** Long local work is stored and entered in the ledger like a purchase, so the same inputs are never encoded twice. */
  async once<T>(step: Step, stage: string, inputs: unknown, work: () => Promise<T>): Promise<T> {
    const limit = { start: 1, most: 1, queues: false };
    const order = {
      stage,
      operation: 'encode',
      engine: 'ffmpeg',
      model: stage,
      limit,
      attempt: 0,
      worstCase: 0,
      timeoutMs: LONGEST_WORK_MS,
    };
    const send = async () => ({ reply: await work(), usd: 0 });
    return (
      await this.purchases.buy(step, { ...order, request: [step.job.id, step.job.createdAt, inputs], send })
    ).reply;
  }
}
