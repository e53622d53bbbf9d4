import type { Composed } from './compose.js';
import { joinWords } from './spacing.js';
import type { Token } from './tokens.js';
import { confidenceOf, type Verdict } from './vote.js';

/** A vote won by less than this share of all votes is in doubt. Two against one is not. */
const CLOSE_VOTE = 0.15;
const LONGEST_SPAN = 8;

/** Whole words as the engine wrote them, and single tokens where the span cuts through a word. */
function reading(tokens: Token[]): string {
  const inSpan = new Set(tokens);
  return joinWords(
    tokens.flatMap((token) => {
      const { written } = token;
      if (!written.tokens.every((part) => inSpan.has(part))) return [{ text: token.text }];
      return token === written.tokens[0] ? [{ text: written.text }] : [];
    }),
  );
}

function alternativesIn(span: Verdict[], order: number[]): string[] {
  const keyOf = (tokens: Token[]) => tokens.map(({ key }) => key).join('');
  const seen = new Set([keyOf(span.flatMap(({ winner }) => winner ?? [])), '']);
  return order.flatMap((engine) => {
    const tokens = span.flatMap(({ column }) => column[engine] ?? []).filter(({ looped }) => !looped);
    if (seen.has(keyOf(tokens))) return [];
    seen.add(keyOf(tokens));
    return [reading(tokens)];
  });
}

/** Sets `doubt` on the first word of each run of close votes. */
export function addDoubts(words: Composed[], verdicts: Verdict[], order: number[]): void {
  // A word also answers for the words after it that lost the vote.
  const spanOf = (from: number, to: number) => verdicts.slice(from && words[from]?.from, words[to]?.from);
  const isClose = words.map((_, i) => spanOf(i, i + 1).some(({ lead }) => lead < CLOSE_VOTE));
  for (let from = 0, to = 1; from < words.length; from = to++) {
    const first = words[from]?.word;
    if (!first || !isClose[from]) continue;
    while (isClose[to] && to - from < LONGEST_SPAN) to++;
    const alternatives = alternativesIn(spanOf(from, to), order);
    if (alternatives.length > 0)
      first.doubt = { heard: joinWords(words.slice(from, to).map(({ word }) => word)), alternatives };
  }
}

/** A word's confidence is the share of the engines' weight behind it, each as far as that engine is sure. */
export function addConfidence(words: Composed[], verdicts: Verdict[], weights: number[]): void {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const supportOf = ({ column, winner }: Verdict) =>
    column.reduce((sum, token, engine) => {
      const sure = token && token.key === winner?.key ? (confidenceOf(token) ?? 1) : 0;
      return sum + sure * (weights[engine] ?? 0);
    }, 0);
  for (const { word, from, to } of words) {
    const supports = verdicts
      .slice(from, to)
      .flatMap((verdict) => (verdict.winner ? supportOf(verdict) : []));
    const weakest = supports.reduce((least, support) => Math.min(least, support), total);
    word.confidence = Math.round((1000 * weakest) / total) / 1000;
  }
}
