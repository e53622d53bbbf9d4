import { event, type Batch, type Subject } from '#contracts';
import { checkerFor } from '#planning';
import { Database, Documents, loadDrafts, Metrics, together, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { Adjudicator, conflictIn } from './adjudicator.js';
import { assess } from './assess.js';
import { Auditor } from './auditor.js';
import { openCasefile } from './casefile.js';
import { judge } from './judge.js';
import { nextStep } from './next-step.js';
import { recordVerdicts } from './record.js';

@Controller()
export class BatchHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly auditor: Auditor,
    private readonly adjudicator: Adjudicator,
    private readonly metrics: Metrics,
  ) {}

  @EventPattern<Subject>('batch.translated')
  async review(@Payload() batch: Batch, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { language, first, round } = batch;
    const file = await openCasefile(this.documents, step, language);
    const drafts = await loadDrafts(this.database, { job, language }, batch);
    const assessment = assess(file.units, drafts, await checkerFor(job, file.brief, language));
    const audited = job.settings.steps.includes('audit');
    if (audited) await this.auditor.audit(file, drafts, assessment);

    const changes = await together(
      judge(drafts, assessment, file.brief.languages[language]!.weights).map(async (verdict) => {
        const draft = drafts[verdict.unit - first]!;
        const conflict = audited && conflictIn(draft, verdict);
        return {
          draft,
          verdict: conflict ? await this.adjudicator.settle(file, draft, verdict, conflict) : verdict,
        };
      }),
    );
    const judged = [...drafts];
    for (const { draft, verdict } of changes) judged[draft.unit - first] = { ...draft, verdict };
    const next = nextStep(file, batch, judged);

    await step.commit(async (tx) => {
      const open = await recordVerdicts(tx, file, changes, next ? 0 : -1);
      if (next) return [next];
      return open === 0
        ? [event('document.settled', [language, first, round], { language, checked: batch.stage === 'late' })]
        : [];
    });
    for (const { gate, severity } of assessment.flatMap(({ fresh }) => [...fresh.values()].flat()))
      this.metrics.add('dragoman_findings_total', { gate, severity });
    for (const { verdict } of changes) this.metrics.add('dragoman_verdicts_total', { state: verdict.state });
  }
}
