import { plainText, type LanguageBrief, type Unit } from '#contracts';
import type { Remembered } from '#runtime';

const LEAST_LIKENESS = 0.6;
const LONGEST_HINT = 500;
/** A pair of words that is in this many entries says nothing about any of them. */
const TOO_COMMON = 50;

const oneLine = (text: string) => plainText(text).replace(/\s+/g, ' ');

function wordPairs(text: string): Set<string> {
  const words =
    text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return new Set(['', ...words].map((word, i) => `${word} ${words[i] ?? ''}`));
}

/** For each unit, the remembered translation of a source that is nearly the same. */
export function nearMatches(units: readonly Unit[], memory: readonly Remembered[]): LanguageBrief['hints'] {
  const entries = memory
    .filter(({ source }) => source.length <= LONGEST_HINT)
    .map((entry) => ({ ...entry, pairs: wordPairs(oneLine(entry.source)) }));
  const hints: LanguageBrief['hints'] = {};
  if (entries.length === 0) return hints;
  const index = new Map<string, typeof entries>();
  for (const entry of entries) {
    for (const pair of entry.pairs) {
      if (!index.has(pair)) index.set(pair, []);
      index.get(pair)!.push(entry);
    }
  }
  units.forEach(({ text }, unit) => {
    if (text.length > LONGEST_HINT) return;
    const pairs = [...wordPairs(oneLine(text))];
    const telling = pairs.map((pair) => index.get(pair) ?? []).filter(({ length }) => length < TOO_COMMON);
    let best = LEAST_LIKENESS;
    for (const entry of new Set(telling.flat())) {
      const likeness =
        (2 * pairs.filter((pair) => entry.pairs.has(pair)).length) / (pairs.length + entry.pairs.size);
      // Whoever has a machine's translation of this very text done again wants a fresh one.
      if (likeness <= best || (likeness === 1 && entry.origin === 'job')) continue;
      best = likeness;
      hints[unit] = { source: oneLine(entry.source), target: oneLine(entry.target) };
    }
  });
  return hints;
}
