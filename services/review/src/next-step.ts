import { batchEvent, type Batch, type JobEvent } from '#contracts';
import { fitCues } from '#planning';
import { chosen, type Draft } from '#runtime';
import type { Casefile } from './casefile.js';

/** What a judged batch needs next: repair, then polish, then condensing. Undefined once it is done. */
export function nextStep(
  { step, units, from, to }: Casefile,
  batch: Batch,
  drafts: readonly Draft[],
): JobEvent | undefined {
  const next = { ...batch, round: batch.round + 1 };
  const where = (test: (draft: Draft) => boolean) => drafts.filter(test).map(({ unit }) => unit);
  const faulted = where(({ verdict }) => verdict!.state === 'repair');
  if (faulted.length > 0) return batchEvent('repair.requested', { ...next, units: faulted });

  const { steps } = step.job.settings;
  const own = where(
    ({ candidates, verdict }) => candidates[0]!.origin === 'translation' && verdict!.state !== 'rejected',
  );
  if (own.length > 0 && batch.stage === 'draft' && steps.includes('polish')) {
    return batchEvent('rewrite.requested', { ...next, stage: 'polish', units: own });
  }
  if ((batch.stage !== 'draft' && batch.stage !== 'polish') || !steps.includes('condense')) return undefined;
  const { condense } = fitCues(
    units,
    batch.first,
    drafts.map((draft) => chosen(draft)!.text),
    from,
    to,
  );
  const tooLong = own.filter((unit) => condense.has(unit));
  return tooLong.length > 0
    ? batchEvent('rewrite.requested', { ...next, stage: 'condense', units: tooLong })
    : undefined;
}
