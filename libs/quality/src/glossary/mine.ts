import { baseLanguage, collapseSpaces } from '#contracts';

export interface MinedTerm {
  text: string;
  count: number;
  /** The words around one of its uses. */
  example: string;
  /** Written with a capital where no sentence begins. */
  isName: boolean;
  /** Like Will or Rose, it also occurs in lower case. */
  isAlsoWord?: boolean;
}

const MOST_NAMES = 260;
const MOST_WORDS = 40;
const EXAMPLE_REACH = 45;
const CAPITALISED = /\p{Lu}[\p{L}\p{M}]+(?:[- ]\p{Lu}[\p{L}\p{M}]+){0,3}/gu;
const LONG_WORD = /(?<![\p{L}\p{M}])\p{Ll}[\p{Ll}\p{M}]{7,}/gu;
const STARTS_SENTENCE = /(?:^|[.!?…:;"“‘«„¿¡(\n–—-])[\s"“‘«(]*$/;

class Tally extends Map<string, MinedTerm> {
  add(text: string, within: string, at: number, isName: boolean): void {
    const known = this.get(text);
    if (known) known.count++;
    if (known && (known.isName || !isName)) return;
    const around = within.slice(Math.max(0, at - EXAMPLE_REACH), at + text.length + EXAMPLE_REACH);
    const example = collapseSpaces(around).toWellFormed();
    this.set(text, { text, count: known?.count ?? 1, example, isName });
  }

  top(most: number, keep: (term: MinedTerm) => boolean): MinedTerm[] {
    return [...this.values()]
      .filter(keep)
      .sort((a, b) => b.count - a.count)
      .slice(0, most);
  }
}

function mineCased(texts: readonly string[]): MinedTerm[] {
  const lowerCase = new Set(
    texts.flatMap((text) => text.match(/(?<![\p{L}\p{M}])\p{Ll}[\p{L}\p{M}]*/gu) ?? []),
  );
  const isCommon = (word: string) => lowerCase.has(word.toLowerCase());
  const [names, words] = [new Tally(), new Tally()];
  const runs = texts.flatMap((text) =>
    [...text.matchAll(CAPITALISED)].map(({ 0: run, index }) => {
      const opens = STARTS_SENTENCE.test(text.slice(Math.max(0, index - 4), index));
      return { text, run, index, opens, parts: run.split(/[- ]/) };
    }),
  );
  const withinSentences = new Set(runs.flatMap(({ parts, opens }) => parts.slice(Number(opens))));
  for (const { text, run, index, opens, parts } of runs) {
    const [first = ''] = parts;
    // "But Ahab" and "Ask Ahab" name Ahab.
    const onlyOpens = opens && (isCommon(first) || (parts.length > 1 && !withinSentences.has(first)));
    const name = onlyOpens ? run.slice(first.length + 1) : run;
    const isShouted = name === name.toUpperCase() && name.split(' ').every(isCommon);
    if (name && !isShouted) names.add(name, text, index, !opens || onlyOpens);
  }
  for (const text of texts)
    for (const { 0: word, index } of text.matchAll(LONG_WORD)) words.add(word, text, index, false);
  return [
    ...names
      .top(MOST_NAMES, ({ count, isName }) => count >= (isName ? 2 : 3))
      .map((name) => ({ ...name, isAlsoWord: name.text.split(/[- ]/).some(isCommon) })),
    ...words.top(MOST_WORDS, ({ count }) => count >= 5),
  ];
}

/** Without capitals, only frequency marks a name. */
function mineUncased(texts: readonly string[], language: string): MinedTerm[] {
  const segmenter = new Intl.Segmenter(language, { granularity: 'word' });
  const words = new Tally();
  for (const text of texts) {
    const segments = [...segmenter.segment(text)];
    segments.forEach(({ segment, index, isWordLike }, i) => {
      if (!isWordLike || /^[\p{N}\p{sc=Hiragana}]+$/u.test(segment)) return;
      // A name that the dictionary lacks comes apart into single characters.
      const pair = segment + (segments[i + 1]?.segment ?? '');
      const word = segment.length > 1 ? segment : /^\p{sc=Han}{2}$/u.test(pair) && pair;
      if (word) words.add(word, text, index, false);
    });
  }
  return words.top(MOST_NAMES, ({ count }) => count >= 3);
}

/** The names and terms that recur in a work, found with no model, for a model to judge. */
export function mineTerms(texts: readonly string[], language: string): MinedTerm[] {
  const sample = texts.slice(0, 200).join('');
  const cased = (sample.match(/\p{Ll}/gu)?.length ?? 0) * 2 > (sample.match(/\p{L}/gu)?.length ?? 0);
  const mined = cased ? mineCased(texts) : mineUncased(texts, language);
  // German gives every noun a capital.
  return baseLanguage(language) === 'de' ? mined.map((term) => ({ ...term, isName: false })) : mined;
}
