import type { Batch, Subject } from '#contracts';
import { loadChecker } from '#quality';
import { Database, Documents, loadDrafts, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { assess } from './assess.js';
import { judge } from './judge.js';
import { concludeBatch } from './record.js';

@Controller()
export class BatchHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
  ) {}

  @EventPattern<Subject>('batch.translated')
  async review(@Payload() batch: Batch, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { language } = batch;
    const { units, language: from } = await this.documents.of(job);
    const checker = await loadChecker({ from, to: language, policy: job.settings.gates });
    const drafts = await loadDrafts(this.database, { job, language }, batch);
    const verdicts = judge(drafts, assess(units, drafts, checker));
    const changes = verdicts.map((verdict) => ({ verdict, draft: drafts[verdict.unit - batch.first]! }));
    await step.commit((tx) => concludeBatch(tx, { job, language, units, changes }, batch));
  }
}
