import { event, type EventData, type Subject } from '#contracts';
import {
  Database,
  Documents,
  jobKey,
  loadAllDrafts,
  ObjectStore,
  sealTarget,
  sha256,
  toUnitJson,
  type Draft,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { openCasefile, type Casefile } from './casefile.js';
import { Continuity } from './continuity.js';
import { manifestOf } from './manifest.js';
import { reopen, type Change } from './record.js';

@Controller()
export class SealHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly store: ObjectStore,
    private readonly continuity: Continuity,
  ) {}

  /** Checks the whole once, and seals the manifest when nothing is left to repair. */
  @EventPattern<Subject>('document.settled')
  async seal(
    @Payload() { language, checked, by }: EventData<'document.settled'>,
    @Ctx() step: Step,
  ): Promise<void> {
    const { job } = step;
    const file = await openCasefile(this.documents, step, language);
    const drafts = await loadAllDrafts(this.database, { job, language }, file.units.length);
    const drifted = !checked && job.settings.steps.includes('drift') ? await this.drifted(file, drafts) : [];
    if (drifted.length > 0) return step.commit((tx) => reopen(tx, file, drafts, drifted));

    const manifest = manifestOf(file, await this.documents.of(job), drafts, by);
    const bytes = toUnitJson(manifest);
    const seal = sha256(bytes);
    const key = jobKey(job, `manifest-${seal}.json`);
    await this.store.put(key, bytes);
    await step.commit(async (tx) => {
      await sealTarget(tx, { job, language }, seal);
      const subject = manifest.complete && !manifest.held ? 'document.approved' : 'review.needed';
      const sealed = event(subject, [step.id], { language, manifest: key, sha256: seal });
      return job.settings.replayOf ? [sealed] : [sealed, event('memory.staged', [step.id], { language })];
    });
  }

  private async drifted(file: Casefile, drafts: readonly Draft[]): Promise<Change[]> {
    return [...(await this.continuity.read(file, drafts))]
      .sort(([a], [b]) => a - b)
      .map(([unit, finding]) => {
        const draft = drafts[unit]!;
        // It is laid on every candidate, so that an older one cannot win by never having been read.
        const findings = Object.fromEntries(
          Object.entries(draft.verdict!.findings).map(([id, own]) => [id, [...own, finding]]),
        );
        return { draft, verdict: { ...draft.verdict!, findings } };
      });
  }
}
