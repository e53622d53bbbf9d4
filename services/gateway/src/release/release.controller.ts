import { approvalSchema, jobViewSchema, mendRequestSchema, releaseViewSchema, runEvent } from '#contracts';
import type { JobView, MendRequest, ReleaseView } from '#contracts';
import { checkReleaseTargets } from '#planning';
import {
  changeJob,
  Database,
  Documents,
  findRelease,
  findTarget,
  Host,
  insertSteps,
  latestDossier,
  moveRelease,
  Outbox,
  startProducing,
} from '#runtime';
import type { ReleaseRecord, Sql, Target } from '#runtime';
import { ConflictException, Controller, Param } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Decisions } from '../access/decisions.js';
import { Calling, type Caller } from '../http/caller.js';
import { Parsed, Route } from '../http/route.js';
import { JobControl, type FoundJob } from '../jobs/job-control.js';
import { JobViews } from '../jobs/job-views.js';
import { Desks } from '../review/desks.js';
import { thumbnailFrom } from './thumbnail.js';

const PATH = '/v1/jobs/:id/release';

/** Wrapping changes only a text's spaces. */
const unspaced = (text: string) => text.replace(/\s/g, '');

interface Found extends Target {
  job: FoundJob;
  record: ReleaseRecord;
}

interface Decision {
  action: string;
  detail: object;
  next: Parameters<typeof runEvent>[0];
  /** Returns whether the release's state allows it. */
  move(tx: Sql): Promise<boolean>;
}

@Controller()
export class ReleaseController {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly outbox: Outbox,
    private readonly host: Host,
    private readonly control: JobControl,
    private readonly views: JobViews,
    private readonly desks: Desks,
    private readonly decisions: Decisions,
  ) {}

  @Route({
    method: 'GET',
    path: PATH,
    summary: 'What would go public, and where',
    role: 'submit',
    response: releaseViewSchema,
  })
  async show(@Calling() caller: Caller, @Param('id') id: string): Promise<ReleaseView> {
    const { job, language, record } = await this.find(caller, id);
    const { title, author, description, attribution, files } = record.package!;
    return {
      job: id,
      language,
      state: record.state,
      edition: record.edition,
      details: { title, author, description, attribution },
      targets: job.settings.production!.release.map((target) => ({
        id: target,
        url: record.places[target]?.url ?? null,
        notes: record.places[target]?.notes ?? [],
      })),
      files: files.map(({ role, name, size, sha256 }) => ({ role, name, size, sha256 })),
      research: (await latestDossier(this.database, job))?.origin.by ?? null,
      approvedBy: record.approvedBy,
    };
  }

  @Route({
    method: 'POST',
    path: `${PATH}/mend`,
    summary: 'Change its details or redo its research, and stage it again',
    role: 'review',
    body: mendRequestSchema,
    response: jobViewSchema,
  })
  async mend(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Parsed('body') { redoResearch, thumbnail, ...details }: MendRequest,
  ): Promise<JobView> {
    const found = await this.find(caller, id);
    const picture =
      thumbnail && (await this.documents.saveBytes(found.job, 'thumbnail', await thumbnailFrom(thumbnail)));
    return this.decide(caller, found, {
      action: 'mend release',
      detail: { ...details, redoResearch, thumbnail: thumbnail && true },
      next: redoResearch ? 'research.requested' : 'edition.staged',
      move: (tx) => moveRelease.change(tx, found, { ...details, ...(picture && { thumbnail: picture }) }),
    });
  }

  @Route({
    method: 'POST',
    path: `${PATH}/approve`,
    summary: 'Make exactly the named edition public',
    role: 'release',
    body: approvalSchema,
    response: jobViewSchema,
  })
  async approve(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Parsed('body') named: { edition: string },
  ): Promise<JobView> {
    const found = await this.find(caller, id);
    const { edition } = found.record;
    if (!edition?.startsWith(named.edition))
      throw new ConflictException(
        'That is not the edition that is staged now; look at the release again, and approve its hash.',
      );
    const { manifest, edits } = await this.desks.open(found.job, found.language);
    if ([...edits.values()].some(({ unit, text }) => unspaced(text) !== unspaced(manifest.units[unit]!.text)))
      throw new ConflictException(
        'There are corrections that this edition lacks; publish them, and approve the new hash.',
      );
    return this.decide(caller, found, {
      action: 'approve release',
      detail: { edition },
      next: 'release.approved',
      move: (tx) => moveRelease.approve(tx, found, edition, caller.name),
    });
  }

  @Route({
    method: 'POST',
    path: `${PATH}/abort`,
    summary: 'Delete what was staged',
    role: 'review',
    response: jobViewSchema,
  })
  async abort(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    const found = await this.find(caller, id);
    return this.decide(caller, found, {
      action: 'abort release',
      detail: {},
      next: 'release.aborted',
      move: (tx) => moveRelease.abort(tx, found),
    });
  }

  private async find(caller: Caller, id: string): Promise<Found> {
    const job = await this.control.find(caller, id);
    const language = job.settings.to[0]!;
    const record = await findRelease(this.database, { job, language });
    if (!record?.package)
      throw new ConflictException(
        `Job ${id} has staged no release; a complete translation with --release does.`,
      );
    return { job, language, record };
  }

  /** A target that is not set up would fail the job, where a refusal leaves it staged. Only one process knows its workers' settings. */
  private async checkTargets(job: FoundJob): Promise<void> {
    if (!this.host.embedded) return;
    await checkReleaseTargets(job.settings.production!, this.host.settingsFor(job));
  }

  private async decide(caller: Caller, found: Found, decision: Decision): Promise<JobView> {
    const { job, language, record } = found;
    this.control.lendKeys(caller, job);
    if (decision.next !== 'release.aborted') await this.checkTargets(job);
    await this.outbox.commit(async (tx) => {
      // A later edition that was withheld must not be passed over for the files of the one before it.
      const isBarred =
        decision.next !== 'release.aborted' && (await findTarget(tx, found))?.state === 'withheld';
      if (isBarred || !(await changeJob(tx, job, ['reopen'])) || !(await decision.move(tx))) {
        throw new ConflictException(
          `The release is ${record.state} and its job is ${job.status.replace('_', ' ')}, so that cannot be done now.`,
        );
      }
      await startProducing(tx, found);
      await this.decisions.record(caller, decision.action, job, decision.detail, tx);
      return insertSteps(
        tx,
        job,
        [runEvent(decision.next, { language, run: randomUUID() })],
        job.traceparent,
      );
    });
    return this.views.one(caller.tenant, job.id);
  }
}
