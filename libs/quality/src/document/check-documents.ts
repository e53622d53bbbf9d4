import { hard, suspect, warning, type Document, type Finding } from '#contracts';
import { loadChecker, type CheckerOptions } from '../checker.js';
import { applyPolicy } from '../policy.js';
import { wordsOf } from '../text/words.js';
import { sizeOf } from '../languages/lengths.js';
import { pairUp, type DocumentPair, type PairingMethod } from './pair-up.js';

export interface CheckedDocuments {
  method: PairingMethod;
  pairs: (DocumentPair & { findings: Finding[] })[];
}

/** Subtitlers leave out cries, sounds and short repeats, and fold a short cue into its neighbour. */
const LONGEST_DISPENSABLE_CUE = 25;
/** This many units in a row with no counterpart are no accident of cutting. */
const CERTAIN_GAP = 20;

function omission(pairs: readonly DocumentPair[], index: number): Finding[] {
  const { source = '', kind } = pairs[index] ?? {};
  if (wordsOf(source).length === 0) return [];
  const around = pairs.slice(Math.max(0, index - CERTAIN_GAP + 1), index + CERTAIN_GAP);
  const inLongGap = around
    .map(({ targetIds }) => (targetIds.length > 0 ? '-' : 'x'))
    .join('')
    .includes('x'.repeat(CERTAIN_GAP));
  const dispensable =
    kind === 'cue' && (sizeOf(source) <= LONGEST_DISPENSABLE_CUE || /^[[(♪].*[\])♪]$/s.test(source));
  const report = inLongGap ? hard : dispensable ? warning : suspect;
  return [report('meaning', 'no-counterpart', 'The translation has nothing for this unit.')];
}

/** The gates, on a translation that Dragoman did not make. The pairing is inferred, so the evidence is weaker than a job's. */
export async function checkDocuments(
  source: Document,
  target: Document,
  options: CheckerOptions,
): Promise<CheckedDocuments> {
  const { method, pairs } = pairUp(
    { ...source, language: options.from },
    { ...target, language: options.to },
  );
  const matched = pairs.filter(({ sourceIds, targetIds }) => sourceIds.length > 0 && targetIds.length > 0);
  const results = (await loadChecker(options)).check(matched);
  const findingsByPair = new Map(matched.map((pair, index) => [pair, results[index]]));
  const unmatched = (pair: DocumentPair, index: number) =>
    pair.sourceIds.length > 0
      ? omission(pairs, index)
      : [warning('meaning', 'added', 'The source has nothing for this text.')];
  return {
    method,
    pairs: pairs.map((pair, index) => ({
      ...pair,
      findings: findingsByPair.get(pair) ?? applyPolicy(unmatched(pair, index), options.policy),
    })),
  };
}
