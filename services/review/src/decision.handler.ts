import { event, type EventData, type Subject } from '#contracts';
import { Database, Documents, loadAllDrafts, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { reopen } from './record.js';

@Controller()
export class DecisionHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
  ) {}

  /** Gives the rejected units a new run of repairs. What was tried before stays, as evidence. */
  @EventPattern<Subject>('decision.made')
  async decide(@Payload() { language }: EventData<'decision.made'>, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { units } = await this.documents.of(job);
    const drafts = await loadAllDrafts(this.database, { job, language }, units.length);
    const changes = drafts.flatMap((draft) =>
      draft.verdict!.state === 'rejected'
        ? { draft, verdict: { ...draft.verdict!, state: 'repair' as const, tries: 1 } }
        : [],
    );
    await step.commit(async (tx) => {
      const repairs = await reopen(tx, { job, language, units, changes }, drafts);
      return repairs.length > 0 ? repairs : [event('document.settled', [step.id], { language })];
    });
  }
}
