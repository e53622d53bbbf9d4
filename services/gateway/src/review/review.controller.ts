import {
  acceptRequestSchema,
  approvedPageSchema,
  approvedQuerySchema,
  checkedEditSchema,
  editRequestSchema,
  jobViewSchema,
  parseLanguage,
  rejectRequestSchema,
  reviewPageSchema,
  reviewQuerySchema,
  textCheckRequestSchema,
  textCheckSchema,
} from '#contracts';
import type { ApprovedPage, CheckedEdit, EditRequest, JobView, ReviewPage, TextCheck } from '#contracts';
import { ConflictException, Controller, NotFoundException, Param } from '@nestjs/common';
import { Calling, type Caller } from '../http/caller.js';
import { Parsed, Route, type Output } from '../http/route.js';
import { JobControl } from '../jobs/job-control.js';
import { languageOf, oneLanguage } from '../jobs/job-files.js';
import { JobViews } from '../jobs/job-views.js';
import { Desks } from './desks.js';
import { Editing } from './editing.js';
import { recommended, reviewPage, textCheck } from './review-page.js';

type InLanguage = { id: string; language: string };
type InUnit = InLanguage & { index: string };

const UNIT = '/v1/jobs/:id/review/:language/units/:index';

@Controller()
export class ReviewController {
  constructor(
    private readonly control: JobControl,
    private readonly desks: Desks,
    private readonly editing: Editing,
    private readonly views: JobViews,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/text/:language',
    summary: 'The text that is approved so far',
    role: 'submit',
    query: approvedQuerySchema,
    response: approvedPageSchema,
  })
  async approved(
    @Calling() caller: Caller,
    @Param() params: InLanguage,
    @Parsed('query') query: Output<typeof approvedQuerySchema>,
  ): Promise<ApprovedPage> {
    const { job, language } = await this.target(caller, params);
    return this.desks.approvedSoFar(job, language, query);
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/review/:language',
    summary: 'Flagged units, all units, or a search',
    role: 'review',
    query: reviewQuerySchema,
    response: reviewPageSchema,
  })
  async page(
    @Calling() caller: Caller,
    @Param() params: InLanguage,
    @Parsed('query') query: Output<typeof reviewQuerySchema>,
  ): Promise<ReviewPage> {
    const { job, language } = await this.target(caller, params);
    const desk = await this.desks.open(job, language);
    // The gates take a moment to load, and only edits need them.
    const gates = desk.edits.size > 0 ? await this.desks.gatesFor(job, language) : () => [];
    return { ...reviewPage(desk, query, gates), recording: job.settings.speechEngines !== undefined };
  }

  @Route({
    method: 'POST',
    path: `${UNIT}/check`,
    summary: 'Run the gates on a text, and save nothing',
    role: 'review',
    body: textCheckRequestSchema,
    response: textCheckSchema,
  })
  async check(
    @Calling() caller: Caller,
    @Param() params: InUnit,
    @Parsed('body') { text }: { text: string },
  ): Promise<TextCheck> {
    const { job, language, unit } = await this.unit(caller, params);
    return textCheck((await this.desks.gatesFor(job, language))(unit, text));
  }

  @Route({
    method: 'PUT',
    path: UNIT,
    summary: 'Save an edit; a stale revision answers 409 with the newer `edit`',
    role: 'review',
    body: editRequestSchema,
    response: checkedEditSchema,
  })
  async save(
    @Calling() caller: Caller,
    @Param() params: InUnit,
    @Parsed('body') edit: EditRequest,
  ): Promise<CheckedEdit> {
    const { job, language, unit } = await this.unit(caller, params);
    return this.editing.save(caller, job, language, { ...edit, unit }, 'edit');
  }

  @Route({
    method: 'POST',
    path: `${UNIT}/accept`,
    summary: 'Save the recommended candidate as an edit',
    role: 'review',
    body: acceptRequestSchema,
    response: checkedEditSchema,
  })
  async accept(
    @Calling() caller: Caller,
    @Param() params: InUnit,
    @Parsed('body') { revision }: { revision: number },
  ): Promise<CheckedEdit> {
    const { job, language, unit, entry } = await this.unit(caller, params);
    const best = recommended(entry);
    if (!best)
      throw new ConflictException(
        `No candidate for unit ${entry.unit} can be recommended; save its text as an edit.`,
      );
    return this.editing.save(caller, job, language, { unit, revision, text: best.text }, 'accept');
  }

  @Route({
    method: 'POST',
    path: '/v1/jobs/:id/publish',
    summary: "Make a new edition with people's edits, of one language or of all",
    role: 'review',
    body: oneLanguage,
    response: jobViewSchema,
  })
  async publish(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Parsed('body') { to }: { to?: string },
  ): Promise<JobView> {
    const job = await this.control.find(caller, id);
    await this.editing.publish(caller, job, to ? [languageOf(job, to)] : job.settings.to);
    return this.views.one(caller.tenant, id);
  }

  @Route({
    method: 'POST',
    path: '/v1/jobs/:id/reject',
    summary: 'End a job that waits for a person, unpublished',
    role: 'review',
    body: rejectRequestSchema,
    response: jobViewSchema,
  })
  async reject(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Parsed('body') { reason }: { reason?: string },
  ): Promise<JobView> {
    await this.control.reject(caller, await this.control.find(caller, id), reason);
    return this.views.one(caller.tenant, id);
  }

  private async target(caller: Caller, { id, language }: InLanguage) {
    const job = await this.control.find(caller, id);
    return {
      job,
      language: languageOf(job, job.settings.to.includes(language) ? language : parseLanguage(language)),
    };
  }

  private async unit(caller: Caller, params: InUnit) {
    const { job, language } = await this.target(caller, params);
    const unit = Number(params.index);
    const entry = (await this.desks.open(job, language)).manifest.units[unit];
    if (!entry) throw new NotFoundException(`Job ${job.id} has no unit at index ${params.index}.`);
    return { job, language, unit, entry };
  }
}
