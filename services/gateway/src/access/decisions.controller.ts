import { decisionPageSchema, type DecisionPage } from '#contracts';
import { Controller, Param } from '@nestjs/common';
import { Calling, type Caller } from '../http/caller.js';
import { pageQuery, type PageQuery } from '../http/paging.js';
import { Parsed, Route } from '../http/route.js';
import { JobControl } from '../jobs/job-control.js';
import { Decisions } from './decisions.js';

const LISTING = { method: 'GET', query: pageQuery, response: decisionPageSchema } as const;

@Controller()
export class DecisionsController {
  constructor(
    private readonly decisions: Decisions,
    private readonly control: JobControl,
  ) {}

  @Route({ ...LISTING, path: '/v1/decisions', summary: "List the tenant's decisions", role: 'admin' })
  all(@Calling() { tenant }: Caller, @Parsed('query') query: PageQuery): Promise<DecisionPage> {
    return this.decisions.page(tenant, query);
  }

  @Route({ ...LISTING, path: '/v1/jobs/:id/decisions', summary: "List a job's decisions", role: 'submit' })
  async ofJob(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Parsed('query') query: PageQuery,
  ): Promise<DecisionPage> {
    await this.control.find(caller, id);
    return this.decisions.page(caller.tenant, { ...query, job: id });
  }
}
