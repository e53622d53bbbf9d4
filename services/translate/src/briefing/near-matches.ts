import { collapseSpaces, plainText, type LanguageBrief, type Unit } from '#contracts';
import type { Recalled } from '#runtime';

const LEAST_LIKENESS = 0.6;
export const LONGEST_HINT = 500;
/** A pair of words that is in this many entries says nothing about any of them. */
const TOO_COMMON = 50;

const asHint = (text: string) => collapseSpaces(plainText(text));

function wordPairs(text: string): string[] {
  const words =
    plainText(text)
      .toLowerCase()
      .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return ['', ...words].map((word, i) => `${word} ${words[i] ?? ''}`);
}

/** For each unit, the remembered translation of a source that is nearly the same. */
export function nearMatches(units: readonly Unit[], memory: readonly Recalled[]): LanguageBrief['hints'] {
  const hints: LanguageBrief['hints'] = {};
  if (memory.length === 0) return hints;
  const wanted = units.map(({ text }) => (text.length > LONGEST_HINT ? [] : [...new Set(wordPairs(text))]));
  // Only the work's own pairs are indexed, so that a short job in a full project stays short.
  const index = new Map(wanted.flat().map((pair) => [pair, new Set<Recalled>()]));
  for (const entry of memory) for (const pair of wordPairs(entry.source)) index.get(pair)?.add(entry);
  const sizes = new Map<Recalled, number>();
  const sizeOf = (entry: Recalled) =>
    sizes.get(entry) ?? sizes.set(entry, new Set(wordPairs(entry.source)).size).get(entry)!;

  wanted.forEach((pairs, unit) => {
    const holders = pairs.map((pair) => index.get(pair)!);
    let best = LEAST_LIKENESS;
    for (const entry of new Set(holders.flatMap((each) => (each.size < TOO_COMMON ? [...each] : [])))) {
      const likeness =
        (2 * holders.filter((each) => each.has(entry)).length) / (pairs.length + sizeOf(entry));
      // Whoever has a machine's translation of this very text done again wants a fresh one.
      if (likeness <= best || (likeness === 1 && entry.origin === 'job')) continue;
      best = likeness;
      hints[unit] = { source: asHint(entry.source), target: asHint(entry.target) };
    }
  });
  return hints;
}
