import { BadInput } from '#contracts';

const ORDERS = 6;
const BETA_SQUARED = 4;

/** How often each character n-gram occurs, for n from 1 to 6. */
type CharacterGrams = { counts: Map<string, number>; total: number }[];

interface Overlap {
  hypothesis: number;
  reference: number;
  shared: number;
}

export function characterGrams(text: string): CharacterGrams {
  const characters = [...text.replace(/\p{White_Space}/gu, '')];
  let grams = characters.map(() => '');
  return Array.from({ length: ORDERS }, (_, order) => {
    grams = characters.slice(order).map((last, start) => grams[start] + last);
    const counts = new Map<string, number>();
    for (const gram of grams) counts.set(gram, (counts.get(gram) ?? 0) + 1);
    return { counts, total: grams.length };
  });
}

function addOverlaps(sums: Overlap[], hypothesis: CharacterGrams, reference: CharacterGrams): Overlap[] {
  reference.forEach(({ counts, total }, order) => {
    const found = hypothesis[order];
    // As in sacreBLEU, an order that the reference is too short for does not count against the hypothesis.
    if (!found || total === 0) return;
    const sum = (sums[order] ??= { hypothesis: 0, reference: 0, shared: 0 });
    sum.hypothesis += found.total;
    sum.reference += total;
    for (const [gram, count] of found.counts) sum.shared += Math.min(count, counts.get(gram) ?? 0);
  });
  return sums;
}

function fScore(overlaps: Overlap[]): number {
  const orders = overlaps.filter(({ hypothesis }) => hypothesis > 0);
  const mean = (side: keyof Overlap) =>
    orders.reduce((sum, overlap) => sum + overlap.shared / overlap[side], 0) / orders.length;
  const [precision, recall] = [mean('hypothesis'), mean('reference')];
  if (!(precision > 0)) return 0;
  return (100 * (1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall);
}

export function chrFOfGrams(hypothesis: CharacterGrams, reference: CharacterGrams): number {
  return fScore(addOverlaps([], hypothesis, reference));
}

/** chrF2 from 0 to 100, with sacreBLEU's defaults: of one sentence, or of a corpus with a reference a segment. */
export function chrF(hypotheses: string | readonly string[], references: string | readonly string[]): number {
  const [found, wanted] = [[hypotheses].flat(), [references].flat()];
  if (found.length !== wanted.length) {
    throw new BadInput(
      `The translation has ${found.length} segments and the reference ${wanted.length}; give one reference for each segment.`,
    );
  }
  const sums: Overlap[] = [];
  found.forEach((text, i) => addOverlaps(sums, characterGrams(text), characterGrams(wanted[i] ?? '')));
  return fScore(sums);
}
