import { event, type EventData, type Subject } from '#contracts';
import { checkerFor } from '#planning';
import { Database, Documents, loadAllDrafts, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { assess, unjudged } from './assess.js';
import { openCasefile } from './casefile.js';
import { judge } from './judge.js';
import { recordVerdicts, reopen } from './record.js';

@Controller()
export class DecisionHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
  ) {}

  @EventPattern<Subject>('decision.made')
  async decide(
    @Payload() { language, action, by }: EventData<'decision.made'>,
    @Ctx() step: Step,
  ): Promise<void> {
    const file = await openCasefile(this.documents, step, language);
    const drafts = await loadAllDrafts(this.database, { job: step.job, language }, file.units.length);
    const settled = event('document.settled', [step.id], {
      language,
      checked: true,
      by: action === 'publish' ? by : undefined,
    });
    if (action === 'repair') {
      // What was tried before stays, as evidence.
      const rejected = drafts.flatMap((draft) =>
        draft.verdict!.state === 'rejected' ? { draft, verdict: draft.verdict! } : [],
      );
      return step.commit(async (tx) =>
        rejected.length > 0 ? reopen(tx, file, drafts, rejected) : [settled],
      );
    }
    const checker = await checkerFor(step.job, file.brief, language);
    const changes = drafts
      .filter((draft) => unjudged(draft).length > 0)
      .map((draft) => ({ draft, verdict: judge([draft], assess(file.units, [draft], checker))[0]! }));
    await step.commit((tx) => recordVerdicts(tx, file, changes, 0).then(() => [settled]));
  }
}
