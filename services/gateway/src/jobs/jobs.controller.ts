import { JOB_STATUSES, jobRequestSchema, parseInput, type JobPage, type JobView } from '#contracts';
import { withScratchFolder } from '#runtime';
import { Body, Controller, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { receiveForm } from '../http/upload.js';
import { JobControl } from './job-control.js';
import { JobViews } from './job-views.js';
import { Progress } from './progress.js';
import { Submissions } from './submissions.js';

const listQuery = z.object({
  project: z.string().optional(),
  status: z.enum(JOB_STATUSES).optional(),
  after: z
    .string()
    .regex(/^\d{1,18}$/)
    .optional(),
  limit: z.coerce.number().int().min(1).max(500).default(50),
});
const submitQuery = z.object({ resume: z.stringbool().default(false) });
const resumeBody = jobRequestSchema.pick({ maxCost: true });

const KEEP_ALIVE_MS = 15_000;

@Controller('v1/jobs')
export class JobsController {
  constructor(
    private readonly submissions: Submissions,
    private readonly control: JobControl,
    private readonly views: JobViews,
    private readonly progress: Progress,
  ) {}

  @Post()
  async submit(
    @Calling() caller: Caller,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JobView> {
    const options = {
      ...parseInput(submitQuery, request.query),
      traceparent: request.headers.traceparent?.toString(),
    };
    const { id, created } = await withScratchFolder(async (folder) =>
      this.submissions.submit(caller, await receiveForm(request, folder), options),
    );
    void reply.status(created ? 201 : 200).header('location', `/v1/jobs/${encodeURIComponent(id)}`);
    return this.views.one(caller.tenant, id);
  }

  @Get()
  list(@Calling() caller: Caller, @Query() query: unknown): Promise<JobPage> {
    return this.views.page(caller.tenant, parseInput(listQuery, query));
  }

  @Get(':id')
  status(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    return this.views.one(caller.tenant, id);
  }

  /** Each event is the whole job, so a client that connects again has missed nothing. It ends when the job stops. */
  @Get(':id/events')
  async events(
    @Calling() { tenant }: Caller,
    @Param('id') id: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const first = await this.views.one(tenant, id);
    const { raw } = reply.hijack();
    if (raw.destroyed) return;
    raw.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });
    let last = { data: '', at: 0 };
    const show = (view: JobView) => {
      const data = JSON.stringify(view);
      if (data === last.data && Date.now() - last.at < KEEP_ALIVE_MS) return;
      if (view.status === 'running' && raw.writableNeedDrain) return;
      last = { data, at: Date.now() };
      raw.write(`id: ${last.at}\ndata: ${data}\n\n`);
      if (view.status === 'running') return;
      stop();
      raw.end();
    };
    const stop = this.progress.watch({ tenant, id, show });
    raw.on('close', stop);
    show(first);
  }

  @Post(':id/pause')
  @HttpCode(200)
  async pause(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.pause(await this.control.find(caller, id));
    return this.status(caller, id);
  }

  @Post(':id/cancel')
  @HttpCode(200)
  async cancel(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.cancel(await this.control.find(caller, id));
    return this.status(caller, id);
  }

  @Post(':id/resume')
  @HttpCode(200)
  async resume(@Calling() caller: Caller, @Param('id') id: string, @Body() body: unknown): Promise<JobView> {
    await this.control.resume(
      caller,
      await this.control.find(caller, id),
      parseInput(resumeBody, body ?? {}).maxCost,
    );
    return this.status(caller, id);
  }

  @Post(':id/attend')
  @HttpCode(200)
  async attend(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.attend(caller, await this.control.find(caller, id));
    return this.status(caller, id);
  }

  @Post(':id/repair')
  @HttpCode(200)
  async repair(@Calling() caller: Caller, @Param('id') id: string): Promise<JobView> {
    await this.control.repair(caller, await this.control.find(caller, id));
    return this.status(caller, id);
  }
}
