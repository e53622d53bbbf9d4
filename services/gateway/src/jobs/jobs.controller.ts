import {
  JOB_STATUSES,
  jobPageSchema,
  jobRequestSchema,
  jobViewSchema,
  type JobPage,
  type JobView,
} from '#contracts';
import { Host } from '#runtime';
import { Controller, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { withForm } from '../http/form.js';
import { pageQuery } from '../http/paging.js';
import { publicUrl } from '../http/public-url.js';
import { Parsed, Route, type Output } from '../http/route.js';
import { EventStream } from './event-stream.js';
import { JobControl } from './job-control.js';
import { JOB_FORM } from './job-terms.js';
import { JobViews } from './job-views.js';
import { Submissions } from './submissions.js';

const listQuery = pageQuery.extend({
  project: z.string().optional(),
  status: z.enum(JOB_STATUSES).optional(),
});
const submitQuery = z.object({ resume: z.stringbool().default(false) });
const resumeBody = jobRequestSchema.pick({ maxCost: true });

const ACTION = { method: 'POST', role: 'submit', response: jobViewSchema } as const;

@Controller()
export class JobsController {
  constructor(
    private readonly submissions: Submissions,
    private readonly control: JobControl,
    private readonly views: JobViews,
    private readonly stream: EventStream,
    private readonly host: Host,
  ) {}

  @Route({
    ...ACTION,
    path: '/v1/jobs',
    summary: 'Start a job; one that exists already answers 200',
    query: submitQuery,
    form: JOB_FORM,
    headers: { 'Idempotency-Key': 'The same key, file and settings find the job that they made before.' },
    status: 201,
  })
  async submit(
    @Calling() caller: Caller,
    @Parsed('query') { resume }: Output<typeof submitQuery>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { request } = reply;
    const options = {
      resume,
      traceparent: request.headers.traceparent?.toString(),
      idempotencyKey: request.headers['idempotency-key']?.toString(),
    };
    const root = publicUrl(this.host.settings)?.pathname ?? '/';
    // It answers before the upload is cleared away, or in one process it would wait for the job's file to be parsed.
    await withForm(request, async (form) => {
      const { id, created } = await this.submissions.submit(caller, form, options);
      const view = await this.views.one(caller.tenant, id);
      void reply
        .status(created ? 201 : 200)
        .header('location', `${root}v1/jobs/${encodeURIComponent(id)}`)
        .send(view);
    });
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs',
    summary: 'List jobs, newest first',
    role: 'submit',
    query: listQuery,
    response: jobPageSchema,
  })
  list(@Calling() caller: Caller, @Parsed('query') query: Output<typeof listQuery>): Promise<JobPage> {
    return this.views.page(caller.tenant, query);
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id',
    summary: 'Show a job',
    role: 'submit',
    response: jobViewSchema,
  })
  status(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    return this.views.one(caller.tenant, id);
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/events',
    summary: 'Follow a job until it stops; each event is the whole job',
    role: 'submit',
    headers: { 'Last-Event-ID': 'If it is that of the final event, the answer is 204.' },
    response: 'text/event-stream',
  })
  async events(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.stream.open(caller, await this.status(caller, id), reply);
  }

  @Route({ ...ACTION, path: '/v1/jobs/:id/pause', summary: 'Stop buying calls, and keep all work' })
  async pause(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.pause(caller, await this.control.find(caller, id));
    return this.status(caller, id);
  }

  @Route({ ...ACTION, path: '/v1/jobs/:id/cancel', summary: 'End a job' })
  async cancel(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.cancel(caller, await this.control.find(caller, id));
    return this.status(caller, id);
  }

  @Route({ ...ACTION, path: '/v1/jobs/:id/resume', summary: 'Continue a job', body: resumeBody })
  async resume(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Parsed('body') { maxCost }: Output<typeof resumeBody>,
  ): Promise<JobView> {
    await this.control.resume(caller, await this.control.find(caller, id), maxCost);
    return this.status(caller, id);
  }

  @Route({
    ...ACTION,
    path: '/v1/jobs/:id/attend',
    summary: "Take a running job up again after its host's end",
  })
  async attend(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.attend(caller, await this.control.find(caller, id));
    return this.status(caller, id);
  }

  @Route({ ...ACTION, path: '/v1/jobs/:id/repair', summary: "Redo a withheld job's rejected units" })
  async repair(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.repair(caller, await this.control.find(caller, id));
    return this.status(caller, id);
  }
}
