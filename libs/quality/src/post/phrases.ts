import type { Root } from 'mdast';
import { isCommonWord, traitsKey } from '../languages/identify.js';
import { sizeOf } from '../languages/lengths.js';
import { fold, wordsOf } from '../text/words.js';
import { proseOf, walk } from './markdown.js';

const MOST_PHRASES = 16;
const FEWEST_PHRASES = 8;
const STEM_LETTERS = 5;
const YEAR = /(?<![\d.,])\d{3,4}(?!\d|[.,]\d)/g;
/** Capitalised words in a row. One that opens a sentence is left out, as it need not be a name. */
const NAME =
  /(?<=[\p{L}\p{N},;] |\()\p{Lu}\p{Ll}[\p{L}\p{M}]{1,30}(?: \p{Lu}\p{Ll}[\p{L}\p{M}]{1,30}){0,3}/gu;
const QUOTATION = /["“„«「『《]([^"“”„«»「」『』《》\n]{3,60})["”“»」』》]/g;

function commonestFirst(phrases: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const phrase of phrases) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
}

export const isYear = (phrase: string) => /^\d+$/.test(phrase);

/** What only someone who has read the dossier would write: its years, titles, quotations and names. */
export function distinctivePhrases(dossier: Root, language: string | undefined): string[] {
  const prose = proseOf(dossier, ['heading', 'link']);
  const italics = [...walk(dossier)].flatMap((node) => (node.type === 'emphasis' ? proseOf(node) : []));
  const quotations = [...prose.matchAll(QUOTATION)].map(([, words]) => words!.trim());
  const titles = [...italics, ...quotations].filter(
    (title) => title.length <= 60 && wordsOf(title).length > 0,
  );
  const inTitles = new Set(titles.flatMap(wordsOf));
  const names = (prose.match(NAME) ?? []).filter(
    (name) => !wordsOf(name).every((word) => inTitles.has(word)),
  );
  const marks = commonestFirst([...(prose.match(YEAR) ?? []), ...titles, ...names]);
  if (marks.length >= FEWEST_PHRASES) return marks.slice(0, MOST_PHRASES);
  // Scripts without capitals show few names, so their long words serve. An unspaced run gives its first few signs.
  const traits = language && traitsKey(language);
  const long = wordsOf(prose)
    .map((word) => (sizeOf(word) > word.length ? word.slice(0, 3) : word))
    .filter(
      (word) =>
        sizeOf(word) >= (word.toUpperCase() === word.toLowerCase() ? 5 : 8) && !isCommonWord(word, traits),
    );
  return [...new Set([...marks, ...commonestFirst(long)])].slice(0, FEWEST_PHRASES);
}

/** Words are compared by their first letters, which inflection spares. A name may go by its last word alone. */
export function usesPhrase(prose: string): (phrase: string) => boolean {
  const stems = (text: string) =>
    wordsOf(fold(text).replaceAll("'", ' ').replaceAll('’', ' ')).map((word) => word.slice(0, STEM_LETTERS));
  const text = ` ${stems(prose).join(' ')}`;
  const years = new Set(prose.match(YEAR));
  return (phrase) => {
    if (isYear(phrase)) return years.has(phrase);
    if (sizeOf(phrase) > phrase.length) return prose.includes(phrase);
    const isName = phrase.split(' ').every((word) => /^\p{Lu}/u.test(word));
    return text.includes(
      ` ${stems(phrase)
        .slice(isName ? -1 : 0)
        .join(' ')}`,
    );
  };
}
