import { failedStepsSchema, type FailedSteps } from '#contracts';
import { changeJob, Database, Outbox, reviveSteps } from '#runtime';
import { Controller, Param } from '@nestjs/common';
import * as z from 'zod';
import { Decisions } from '../access/decisions.js';
import { Calling, type Caller } from '../http/caller.js';
import { Parsed, Route } from '../http/route.js';
import { JobControl } from '../jobs/job-control.js';
import { Housekeeping } from './housekeeping.js';

const pruneBody = z.object({ days: z.coerce.number('must be a number').nonnegative() });
const MOST_LISTED = 500;

@Controller()
export class OperationsController {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly control: JobControl,
    private readonly housekeeping: Housekeeping,
    private readonly decisions: Decisions,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/steps',
    summary: 'The steps that have failed',
    role: 'admin',
    response: failedStepsSchema,
  })
  async failed(@Calling() { tenant }: Caller): Promise<FailedSteps> {
    const steps = await this.database.query<FailedSteps['steps'][number]>(
      `select job_id as job, s.id as step, attempts + 1 as attempts, error, to_json(ended_at) as at
       from steps s join jobs j on j.tenant = s.tenant and j.id = job_id
       where s.tenant = $1 and state = 'failed' and j.status <> 'cancelled' order by ended_at desc limit ${MOST_LISTED}`,
      [tenant],
    );
    return { steps };
  }

  @Route({
    method: 'POST',
    path: '/v1/steps/retry',
    summary: 'Try the failed steps again',
    role: 'admin',
    response: z.object({ jobs: z.array(z.string()) }),
  })
  async retry(@Calling() caller: Caller): Promise<{ jobs: string[] }> {
    const jobs = [...new Set((await this.failed(caller)).steps.map(({ job }) => job))];
    for (const id of jobs) {
      const job = await this.control.find(caller, id);
      await this.outbox.commit(async (tx) => {
        if (job.status === 'failed') await changeJob(tx, job, ['resume']);
        await this.decisions.record(caller, 'retry', job, {}, tx);
        return reviveSteps(tx, job);
      });
    }
    return { jobs };
  }

  @Route({
    method: 'DELETE',
    path: '/v1/jobs/:id',
    summary: 'Delete a job with all that it stored',
    role: 'admin',
    response: z.object({ id: z.string() }),
  })
  async delete(@Calling() caller: Caller, @Param('id') id: string): Promise<{ id: string }> {
    const job = await this.control.find(caller, id);
    await this.housekeeping.delete(job);
    await this.decisions.record(caller, 'delete', job);
    return { id };
  }

  @Route({
    method: 'POST',
    path: '/v1/prune',
    summary: 'Delete the intermediates of published jobs older than so many days',
    role: 'admin',
    body: pruneBody,
    response: z.object({ count: z.number() }),
  })
  async prune(
    @Calling() caller: Caller,
    @Parsed('body') { days }: { days: number },
  ): Promise<{ count: number }> {
    const count = await this.housekeeping.prune(caller.tenant, days);
    await this.decisions.record(caller, 'prune', {}, { days, count });
    return { count };
  }
}
