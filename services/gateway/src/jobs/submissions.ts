import { event, type Job } from '#contracts';
import { checkPriced, identityOf } from '#planning';
import {
  changeJob,
  Database,
  Documents,
  findJob,
  insertJob,
  insertSteps,
  jobKey,
  json,
  lacksReplies,
  ObjectStore,
  Outbox,
} from '#runtime';
import { reviveSteps, sha256, traceparentOf, Tracing, type Sql } from '#runtime';
import { ConflictException, Injectable, UnprocessableEntityException } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { randomBytes } from 'node:crypto';
import { Decisions } from '../access/decisions.js';
import type { Caller } from '../http/caller.js';
import { uploadIn, type Form } from '../http/form.js';
import { JobControl } from './job-control.js';
import { JobTerms, type Terms } from './job-terms.js';

const ID_LENGTH = 12;
const randomId = () => randomBytes(ID_LENGTH / 2).toString('hex');

interface SubmitOptions {
  resume: boolean;
  traceparent?: string | undefined;
  /** A request that comes again with it finds its job, and changes nothing. */
  idempotencyKey?: string | undefined;
}

type NewJob = Omit<Job, 'document' | 'brief' | 'createdAt'>;

async function joinSeries(
  tx: Sql,
  { tenant, id }: NewJob,
  { request: { series, seriesSize } }: Terms,
): Promise<void> {
  if (!series) return;
  await tx.query('update jobs set series = $3, series_size = $4 where tenant = $1 and id = $2', [
    tenant,
    id,
    series,
    seriesSize ?? 1,
  ]);
}

@Injectable()
export class Submissions {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly documents: Documents,
    private readonly outbox: Outbox,
    private readonly tracing: Tracing,
    private readonly control: JobControl,
    private readonly terms: JobTerms,
    private readonly decisions: Decisions,
  ) {}

  /** With `resume`, the same file and settings find the job that they made before, and set it going again. */
  async submit(caller: Caller, form: Form, options: SubmitOptions) {
    const upload = uploadIn(form);
    const file = { name: upload.name, sha256: upload.sha256, size: upload.size };
    const terms = await this.terms.of(caller, form);
    const { request, settings, budget, editorial } = terms;
    const fingerprint = sha256(identityOf(file, request.project, settings));
    const { idempotencyKey, resume } = options;
    const derived = idempotencyKey
      ? sha256(`idempotency ${idempotencyKey}`)
      : resume
        ? fingerprint
        : undefined;
    const id = request.jobId ?? derived?.slice(0, ID_LENGTH) ?? randomId();
    const exists = () =>
      idempotencyKey ? this.repeated(caller, id, fingerprint) : this.resumed(caller, id, fingerprint, terms);
    if ((request.jobId ?? derived) && (await exists())) return { id, created: false };

    const ref = { tenant: caller.tenant, project: request.project, id };
    const job = { ...ref, settings, source: { ...file, key: jobKey(ref, `source-${file.sha256}`) } };
    await upload.putIn(this.store, job.source.key);
    if (editorial) await this.documents.save(ref, 'editorial', editorial);
    const created = await this.start(caller, job, { fingerprint, budget, ...options }, (tx) =>
      joinSeries(tx, job, terms),
    );
    if (!created) await exists();
    return { id, created };
  }

  /** A new job on the same source and settings, which takes every reply from the store and buys none. */
  async replay(caller: Caller, { tenant, project, id, settings, source }: Job): Promise<string> {
    if (await lacksReplies(this.database, { tenant, project, id: settings.replayOf ?? id }))
      throw new ConflictException(
        `Job ${id} cannot be replayed, since its stored replies went when it was pruned or rejected.`,
      );
    const ref = { tenant, project, id: randomId() };
    const job = {
      ...ref,
      settings: { ...settings, held: undefined, webhooks: undefined, replayOf: settings.replayOf ?? id },
      source: { ...source, key: jobKey(ref, `source-${source.sha256}`) },
    };
    await this.store.withFile(source.key, (path) => this.store.putFile(job.source.key, path));
    await this.start(caller, job, { fingerprint: ref.id, budget: 0 });
    return ref.id;
  }

  private async start(
    caller: Caller,
    job: NewJob,
    terms: { fingerprint: string; budget: number | null; traceparent?: string },
    also?: (tx: Sql) => Promise<void>,
  ) {
    const span = this.tracing.start('gateway', 'submit job', terms.traceparent, {
      kind: SpanKind.SERVER,
      attributes: { 'dragoman.job.id': job.id },
    });
    const traceparent = traceparentOf(span);
    let created = false;
    this.control.lendKeys(caller, job);
    await this.outbox
      .commit(async (tx) => {
        created = await insertJob(tx, job, { ...terms, traceparent });
        if (!created) return [];
        await also?.(tx);
        return insertSteps(tx, job, [event('job.submitted', [], {})], traceparent);
      })
      .finally(() => span.end());
    return created;
  }

  private async repeated({ tenant }: Caller, id: string, fingerprint: string): Promise<boolean> {
    const job = await findJob(this.database, tenant, id);
    if (!job || job.fingerprint === fingerprint) return job !== undefined;
    throw new UnprocessableEntityException(
      'That Idempotency-Key was used with another file or other settings; send a new one.',
    );
  }

  private async resumed(caller: Caller, id: string, fingerprint: string, terms: Terms): Promise<boolean> {
    const job = await findJob(this.database, caller.tenant, id);
    if (!job) return false;
    if (job.fingerprint !== fingerprint) {
      throw new ConflictException(
        `Job ${id} exists with another file or other settings; choose another --job-id.`,
      );
    }
    if (job.status !== 'published' && job.settings.budgeted) checkPriced(terms.settings);
    const settings = { ...terms.settings, budgeted: terms.settings.budgeted ?? job.settings.budgeted };
    this.control.lendKeys(caller, job);
    await this.outbox.commit(async (tx) => {
      await joinSeries(tx, job, terms);
      if (job.status === 'published')
        return [...(await reviveSteps(tx, job)), ...(await this.control.restage(tx, caller, job))];
      // A budget that was given before stays until another is given.
      await tx.query(
        'update jobs set settings = $3::jsonb, budget = coalesce($4, budget, $5) where tenant = $1 and id = $2',
        [job.tenant, id, json(settings), terms.request.maxCost ?? null, terms.budget],
      );
      if (job.status === 'needs_review') return this.control.orderRepairs(tx, caller, job);
      if (await changeJob(tx, job, ['resubmit'])) await this.decisions.record(caller, 'resume', job, {}, tx);
      // Its last step may have committed just after it was cancelled, leaving nothing to run.
      await changeJob(tx, job, ['publish', 'withhold']);
      return reviveSteps(tx, job);
    });
    return true;
  }
}
