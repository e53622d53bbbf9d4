import { characterGrams, chrFOfGrams } from './chrf.js';
import { relativeTrust, type Weights } from './weights.js';

export interface Contender {
  system: string;
  text: string;
  /** From findings and the audit. A lower penalty always wins. */
  penalty?: number;
}

interface Choice {
  /** Into the unit's candidates; -1 if it has none. */
  index: number;
  /** The lead over the best rival with other words and the same penalty, from 0 (a toss-up) to 1 (no rival). */
  margin: number;
}

/** Consensus runs from 0 to 1. A record is worth this much of it at most, so it cannot carry a wild outlier. */
const RECORD_WORTH = 0.15;
/** Records this close to the best differ by chance, and heeding them made picks worse. */
const AS_GOOD = 0.95;
/** An engine a tenth below that has lost two fifths of its record's worth. */
const RECORD_STEEPNESS = 5;
const STICKINESS = 0.02;

/** Each text's mean chrF against the others, from 0 to 1. */
function consensus(texts: string[]): number[] {
  if (texts.length < 2) return [1];
  const grams = texts.map(characterGrams);
  return grams.map((own) => {
    const sum = grams.reduce((total, other) => total + (other === own ? 0 : chrFOfGrams(own, other)), 0);
    return sum / (100 * (grams.length - 1));
  });
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function chooseOne(candidates: readonly Contender[], weights?: Weights, previousSystem?: string): Choice {
  // A fixed order settles ties, and rounding in the sums, the same way however the candidates arrive.
  const ordered = candidates
    .map(({ system, text, penalty = 0 }, index) => ({ system, text, penalty, index, blank: !text.trim() }))
    .sort((a, b) => compare(a.system, b.system) || compare(a.text, b.text));
  const agreement = consensus(ordered.map(({ text }) => text));
  const trust = relativeTrust(
    ordered.map(({ system }) => system),
    weights,
  );
  const [best, ...rest] = ordered
    .map((candidate, i) => {
      const record = RECORD_WORTH * Math.min(1, (trust[i] ?? 1) / AS_GOOD) ** RECORD_STEEPNESS;
      const sameVoice = candidate.system === previousSystem ? STICKINESS : 0;
      return { ...candidate, score: (agreement[i] ?? 0) + record + sameVoice };
    })
    .sort((a, b) => a.penalty - b.penalty || Number(a.blank) - Number(b.blank) || b.score - a.score);
  if (!best) return { index: -1, margin: 0 };
  const rival = rest.find(
    ({ penalty, text, blank }) => penalty === best.penalty && text !== best.text && !blank,
  );
  return { index: best.index, margin: rival ? Math.min(1, best.score - rival.score) : 1 };
}

/** Picks for each unit of a passage: the lowest penalty, then consensus, record and the previous unit's engine. */
export function chooseCandidates(
  passage: readonly { candidates: readonly Contender[] }[],
  weights?: Weights,
): Choice[] {
  let previousSystem: string | undefined;
  return passage.map(({ candidates }) => {
    const choice = chooseOne(candidates, weights, previousSystem);
    previousSystem = candidates[choice.index]?.system ?? previousSystem;
    return choice;
  });
}
