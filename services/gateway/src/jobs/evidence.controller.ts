import {
  evaluationSchema,
  glossaryReportSchema,
  jobViewSchema,
  replaySchema,
  validationSchema,
  parseInput,
  type Evaluation,
  type GlossaryReport,
  type JobView,
  type Replay,
  type Validation,
} from '#contracts';
import { compareManifests, evaluate, gatePolicyOf, glossaryUse, validateEdition } from '#planning';
import { Database, Documents, findJob } from '#runtime';
import { ConflictException, Controller, Param, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Calling, type Caller } from '../http/caller.js';
import { receiveFile } from '../http/form.js';
import { Route } from '../http/route.js';
import { JobControl } from './job-control.js';
import { JobFiles, languageOf, oneLanguage } from './job-files.js';
import { JobViews } from './job-views.js';
import { Submissions } from './submissions.js';

const EARLIER_JOBS_COMPARED = 10;

/** Looks at a job that has ended again. */
@Controller()
export class EvidenceController {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly control: JobControl,
    private readonly files: JobFiles,
    private readonly submissions: Submissions,
    private readonly views: JobViews,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/validation',
    summary: "Run today's gates on a job's files again",
    role: 'submit',
    response: validationSchema,
  })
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

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/glossary',
    summary: "The job's glossary, with how often each term occurs and is followed",
    role: 'submit',
    response: glossaryReportSchema,
  })
  async glossary(@Calling() caller: Caller, @Param('id') id: string): Promise<GlossaryReport> {
    const job = await this.control.find(caller, id);
    const terms = [];
    for (const to of job.settings.to) {
      const { units } = await this.files.manifest(job, to);
      terms.push(...glossaryUse((await this.documents.briefOf(job)).languages[to]!, units, to));
    }
    return { job: id, terms };
  }

  @Route({
    method: 'POST',
    path: '/v1/jobs/:id/replay',
    summary: 'Start a job that replays this one from stored replies',
    role: 'submit',
    response: jobViewSchema,
    status: 201,
  })
  async replay(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    const job = await this.control.find(caller, id);
    await this.files.manifest(job, job.settings.to[0]!);
    return this.views.one(caller.tenant, await this.submissions.replay(caller, job));
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/differences',
    summary: 'Where a replay differs from the job that it replayed',
    role: 'submit',
    response: replaySchema,
  })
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

  @Route({
    method: 'POST',
    path: '/v1/jobs/:id/evaluation',
    summary: 'Score the job, and earlier ones of its source, against a reference',
    role: 'submit',
    form: { files: ['file'], fields: oneLanguage },
    response: evaluationSchema,
  })
  async evaluate(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Req() request: FastifyRequest,
  ): Promise<Evaluation> {
    const job = await this.control.find(caller, id);
    const { fields, file } = await receiveFile(request);
    const language = languageOf(job, parseInput(oneLanguage, fields).to);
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
