import type { Column } from './align.js';
import type { Token } from './tokens.js';

/** With little to go on, an engine is taken to be right 9 times in 10, as if seen on this many words. */
const PRIOR_WORDS = 30;
const PRIOR_ACCURACY = 0.9;

/** The share of each engine's word pairs that the other engines have too. */
export function typicality(engines: Token[][]): number[] {
  const pairs = engines.map((tokens) => new Set(tokens.map(({ key }, i) => `${tokens[i - 1]?.key} ${key}`)));
  return pairs.map((own) => {
    let shared = 0;
    for (const other of pairs) for (const pair of own) if (other !== own && other.has(pair)) shared++;
    return shared / own.size;
  });
}

/** The key that at least two of the other engines have, and most of them. */
function agreedWithout(column: Column, engine: number): string | undefined {
  const others = column.filter((_, i) => i !== engine);
  const needed = Math.max(2, others.length / 2);
  return others.find((token) => token && others.filter((other) => other?.key === token.key).length >= needed)
    ?.key;
}

/**
 * The weight of an engine's vote in this recording: the log odds that it has the word which the others agree on.
 * Where it is silent it is not judged, so an engine that stops early keeps its say on the part that it heard.
 */
function weightFromAgreement(columns: Column[], engine: number): number {
  let [right, judged] = [PRIOR_WORDS * PRIOR_ACCURACY, PRIOR_WORDS];
  for (const column of columns) {
    const agreed = column[engine] && agreedWithout(column, engine);
    if (agreed === undefined) continue;
    judged++;
    if (column[engine]?.key === agreed) right++;
  }
  return Math.log1p(right / (judged - right));
}

/**
 * Two engines have no third to judge them. Where they differ, the better one more often has a word pair that
 * they agree on elsewhere. The sign is weak, so only a large lead counts.
 */
function weightsOfTwo(columns: Column[]): number[] {
  const both = columns.flatMap(([a, b]) => (a && b ? [[a.key, b.key]] : []));
  const pairs = both.map((keys, i) => keys.map((key, engine) => `${both[i - 1]?.[engine]} ${key}`));
  const agreed = new Set(pairs.flatMap(([a, b]) => (a === b ? a : [])));
  const disputed = pairs.filter(([a, b]) => a !== b);
  return [0, 1].map((engine) =>
    Math.cbrt(PRIOR_WORDS + disputed.filter((pair) => agreed.has(pair[engine])).length),
  );
}

/** How much each engine's vote counts, judged from this recording alone. */
export function estimateWeights(columns: Column[]): number[] {
  const [first = []] = columns;
  return first.length === 2
    ? weightsOfTwo(columns)
    : first.map((_, engine) => weightFromAgreement(columns, engine));
}
