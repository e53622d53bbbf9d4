import { BadInput, event, jobRequestSchema, parseInput, withDefaults, type JobSettings } from '#contracts';
import { identityOf, settleJob } from '#planning';
import {
  changeJob,
  Database,
  findJob,
  insertJob,
  insertSteps,
  jobKey,
  json,
  ObjectStore,
  Outbox,
} from '#runtime';
import { reviveSteps, sha256, traceparentOf, Tracing } from '#runtime';
import { ConflictException, Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { randomBytes } from 'node:crypto';
import type { Caller } from '../http/caller.js';
import type { Form } from '../http/upload.js';
import { JobControl } from './job-control.js';

interface Terms {
  fingerprint: string;
  settings: JobSettings;
  budget: number | null;
}

const ID_LENGTH = 12;

@Injectable()
export class Submissions {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly outbox: Outbox,
    private readonly tracing: Tracing,
    private readonly control: JobControl,
  ) {}

  /** With `resume`, the same file and settings find the job that they made before, and set it going again. */
  async submit(caller: Caller, { fields, files }: Form, options: { resume: boolean; traceparent?: string }) {
    const upload = files.get('file');
    if (!upload)
      throw new BadInput('The form has no "file"; attach one, as in: curl -F file=@film.srt -F to=es.');
    if (upload.size === 0) throw new BadInput(`${upload.name} is empty; check that it was saved in full.`);
    const request = parseInput(jobRequestSchema, withDefaults(fields, caller.settings));
    const { settings, budget } = settleJob(request, caller.settings);
    const fingerprint = sha256(identityOf(upload, request.project, settings));
    const id =
      request.jobId ?? (options.resume ? fingerprint : randomBytes(16).toString('hex')).slice(0, ID_LENGTH);
    const ref = { tenant: caller.tenant, project: request.project, id };
    const terms = { fingerprint, settings, budget };
    if (await this.resumed(caller, id, terms, request.maxCost)) return { id, created: false };

    const { path, ...file } = upload;
    const job = { ...ref, settings, source: { ...file, key: jobKey(ref, `source-${file.sha256}`) } };
    const span = this.tracing.start('gateway', 'POST /v1/jobs', options.traceparent, {
      kind: SpanKind.SERVER,
      attributes: { 'dragoman.job.id': id },
    });
    let created = false;
    try {
      await this.store.putFile(job.source.key, path);
      this.control.lendKeys(caller, ref);
      await this.outbox.commit(async (tx) => {
        const traceparent = traceparentOf(span);
        created = await insertJob(tx, job, { fingerprint, budget, traceparent });
        return created ? insertSteps(tx, ref, [event('job.submitted', [], {})], traceparent) : [];
      });
    } finally {
      span.end();
    }
    if (!created) await this.resumed(caller, id, terms, request.maxCost);
    return { id, created };
  }

  private async resumed(
    caller: Caller,
    id: string,
    terms: Terms,
    maxCost: number | undefined,
  ): Promise<boolean> {
    const job = await findJob(this.database, caller.tenant, id);
    if (!job) return false;
    if (job.fingerprint !== terms.fingerprint) {
      throw new ConflictException(
        `Job ${id} exists with another file or other settings; choose another --job-id.`,
      );
    }
    if (job.status === 'published') return true;
    this.control.lendKeys(caller, job);
    await this.outbox.commit(async (tx) => {
      // A budget that was given before stays until another is given.
      await tx.query(
        'update jobs set settings = $3::jsonb, budget = coalesce($4, budget, $5) where tenant = $1 and id = $2',
        [job.tenant, id, json(terms.settings), maxCost ?? null, terms.budget],
      );
      if (job.status === 'needs_review') return this.control.orderRepairs(tx, job);
      await changeJob(tx, job, ['resubmit']);
      // Its last step may have committed just after it was cancelled, leaving nothing to run.
      await changeJob(tx, job, ['publish', 'withhold']);
      return reviveSteps(tx, job);
    });
    return true;
  }
}
