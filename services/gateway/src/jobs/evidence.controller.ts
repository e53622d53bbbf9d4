import {
  languageSchema,
  parseInput,
  type Evaluation,
  type GlossaryReport,
  type JobView,
  type Replay,
  type Validation,
} from '#contracts';
import { compareManifests, evaluate, gatePolicyOf, glossaryUse, validateEdition } from '#planning';
import { Database, Documents, findJob } from '#runtime';
import { ConflictException, Controller, Get, HttpCode, Param, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { receiveFile } from '../http/upload.js';
import { JobControl } from './job-control.js';
import { JobFiles, languageOf } from './job-files.js';
import { JobViews } from './job-views.js';
import { Submissions } from './submissions.js';

const EARLIER_JOBS_COMPARED = 10;

/** Looks at a job that has ended again. */
@Controller('v1/jobs/:id')
export class EvidenceController {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly control: JobControl,
    private readonly files: JobFiles,
    private readonly submissions: Submissions,
    private readonly views: JobViews,
  ) {}

  @Get('validation')
  async validate(@Calling() caller: Caller, @Param('id') id: string): Promise<Validation> {
    const job = await this.control.find(caller, id);
    const policy = gatePolicyOf(job.project, caller.settings) ?? job.settings.gates;
    const editions = [];
    for (const language of job.settings.to) {
      const manifest = await this.files.manifest(job, language);
      editions.push(
        await validateEdition(manifest, await this.files.read(job, language, { role: 'output' }), policy),
      );
    }
    return { job: id, valid: editions.every(({ valid }) => valid), editions };
  }

  /** The job's own glossary, with how often each term occurs and is followed. */
  @Get('glossary')
  async glossary(@Calling() caller: Caller, @Param('id') id: string): Promise<GlossaryReport> {
    const job = await this.control.find(caller, id);
    const terms = [];
    for (const to of job.settings.to) {
      const { units } = await this.files.manifest(job, to);
      terms.push(...glossaryUse((await this.documents.briefOf(job)).languages[to]!, units, to));
    }
    return { job: id, terms };
  }

  /** Starts the job that replays this one. */
  @Post('replay')
  async replay(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    const job = await this.control.find(caller, id);
    await this.files.manifest(job, job.settings.to[0]!);
    return this.views.one(caller.tenant, await this.submissions.replay(caller, job));
  }

  /** For a replay that has ended: where it differs from the job that it replayed. */
  @Get('differences')
  async differences(@Calling() caller: Caller, @Param('id') id: string): Promise<Replay> {
    const replay = await this.control.find(caller, id);
    if (!replay.settings.replayOf) throw new ConflictException(`Job ${id} is not a replay.`);
    const original = await this.control.find(caller, replay.settings.replayOf);
    const editions = [];
    for (const language of replay.settings.to) {
      const [before, after] = await Promise.all(
        [original, replay].map((job) => this.files.find(job, language, { role: 'output' })),
      );
      const differences = compareManifests(
        await this.files.manifest(original, language),
        await this.files.manifest(replay, language),
      );
      editions.push({ language, sameBytes: before?.sha256 === after?.sha256, differences });
    }
    return { job: original.id, replay: id, editions };
  }

  /** Scores the job, and earlier ones of the same source, against the reference translation in `file`. */
  @Post('evaluation')
  @HttpCode(200)
  async evaluate(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Req() request: FastifyRequest,
  ): Promise<Evaluation> {
    const job = await this.control.find(caller, id);
    const { fields, file } = await receiveFile(request);
    const language = languageOf(job, parseInput(z.object({ to: languageSchema.optional() }), fields).to);
    const others = await this.database.query<{ id: string }>(
      `select id from jobs j where tenant = $1 and project = $2 and source ->> 'sha256' = $3 and id <> $4 and settings ->> 'replayOf' is null
         and exists (select 1 from artifacts a where a.tenant = $1 and job_id = j.id and language = $5 and role = 'output')
       order by serial desc limit ${EARLIER_JOBS_COMPARED}`,
      [job.tenant, job.project, job.source.sha256, id, language],
    );
    const jobs = [
      job,
      ...(await Promise.all(
        others.map(async (other) => (await findJob(this.database, job.tenant, other.id))!),
      )),
    ];
    const entrants = await Promise.all(
      jobs.map(async (each) => ({ job: each, manifest: await this.files.manifest(each, language) })),
    );
    return evaluate(entrants, file, (await this.documents.briefOf(job)).languages[language]!);
  }
}
