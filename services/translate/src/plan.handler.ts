import { batchEvent, type Candidate, type Job, type Unit, type Subject } from '#contracts';
import { batchLimits, hasWords, planBatches } from '#planning';
import { addToTally, Database, Documents, findApproved, insertCandidates, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern } from '@nestjs/microservices';
import { reusable } from './reuse.js';

@Controller()
export class PlanHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
  ) {}

  @EventPattern<Subject>('document.ready')
  async plan(@Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { units } = await this.documents.of(job);
    const plans = await Promise.all(
      job.settings.to.map((language) => this.planLanguage(job, units, language)),
    );
    await step.commit(async (tx) => {
      for (const { language, ready, batches } of plans) {
        await insertCandidates(tx, { job, language }, ready);
        await addToTally(tx, { job, language }, { openBatches: batches.length });
      }
      return plans.flatMap(({ language, batches }) =>
        batches.map((batch) =>
          batchEvent(batch.units.length > 0 ? 'batch.requested' : 'batch.translated', {
            ...batch,
            language,
            round: 0,
          }),
        ),
      );
    });
  }

  private async planLanguage(job: Job, units: readonly Unit[], language: string) {
    const checksums = units.map(({ checksum }) => checksum);
    const reused = reusable(units, await findApproved(this.database, job, language, checksums));
    const ready: Candidate[] = [];
    const wanted: number[] = [];
    units.forEach((unit, index) => {
      const first = { unit: index, id: '0', round: 0 };
      const earlier = reused.get(index);
      if (earlier) {
        const { text, system, prompt, call, verified } = earlier;
        ready.push({ ...first, origin: 'memory', text, system, prompt, call, verified });
      } else if (hasWords(unit)) wanted.push(index);
      else ready.push({ ...first, origin: 'kept', text: unit.text });
    });
    return {
      language,
      ready,
      batches: planBatches(units, wanted, batchLimits(job.settings.models.translator)),
    };
  }
}
