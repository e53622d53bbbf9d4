import { dollars } from '#contracts';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Outbox } from '../steps/outbox.js';
import type { Step } from '../steps/step.js';

/** A job that would not fit its budget waits for a person before it spends, instead of stopping halfway. */
@Injectable()
export class EstimateGuard {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  async check(step: Step, usd: number | null): Promise<void> {
    if (!usd || step.job.settings.replayOf) return;
    const [over] = await this.database.query<{ budget: number }>(
      'select budget::float8 from jobs where tenant = $1 and id = $2 and budget < $3 and not estimate_approved',
      [step.job.tenant, step.job.id, usd],
    );
    if (!over) return;
    const message = `The job is estimated at ${dollars(usd)}, over its ${dollars(over.budget)} budget; resume it to approve that, with --max-cost to raise the budget too.`;
    await this.outbox.pause(step, { cause: 'estimate', message });
  }
}
