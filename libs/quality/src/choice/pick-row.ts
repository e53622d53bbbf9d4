import { BadInput } from '#contracts';
import { chooseCandidates, type Contender } from './choose.js';
import type { Weights } from './weights.js';

/** One row of `pick --rows`. Rows are independent of each other. */
export function pickRow<Id extends string | number>(
  { id, candidates }: { id: Id; candidates: readonly Contender[] },
  weights?: Weights,
): { id: Id; system: string } {
  const [choice] = chooseCandidates([{ candidates }], weights);
  const chosen = choice && candidates[choice.index];
  if (!chosen) throw new BadInput(`Row ${id} has no candidates; give it at least one {system, text}.`);
  return { id, system: chosen.system };
}
