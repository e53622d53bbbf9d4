const LIGATURES = /[\ufb00-\ufb06]/g;
const SOFT_HYPHEN = /(?<=\p{L})\xad\s?(?=\p{L})/gu;
const BROKEN = /[-¬] \p{Ll}/u;
/** The alphabets that are hyphenated. Ranges match several times faster than Unicode's properties. */
const WORD = /[a-z\xdf-\u058f\u1e00-\u1fff-]+/g;
const HEAD = /(?<![\p{L}\p{M}-])[\p{L}\p{M}]+\p{Ll}$/u;
const TAIL = /^\p{Ll}[\p{L}\p{M}]+/u;
const LONGEST_PART = 30;
/** After these a hyphen is meant, as in "pre- and post-war" and "Ein- und Ausgang". */
const CONJUNCTIONS = new Set(
  'and or nor to as but und oder bis bzw sowie als wie noch en of tot et ou ed og och eller ja tai sekä és vagy lub oraz nebo ali in ili un или'.split(
    ' ',
  ),
);

export function mendCharacters(text: string): string {
  if (!/[\xad\ufb00-\ufb06]/.test(text)) return text;
  return text.replace(LIGATURES, (ligature) => ligature.normalize('NFKC')).replace(SOFT_HYPHEN, '');
}

/**
 * Closes the gap that a line end left in a word, where the document has that word elsewhere,
 * whole or with its hyphen. Returns the mend for any of these texts.
 */
export function hyphenMender(texts: readonly string[]): (text: string) => string {
  const broken = new Set(texts.filter((text) => BROKEN.test(text)));
  if (broken.size === 0) return (text) => text;
  const vocabulary = new Set<string>();
  for (const text of texts) for (const word of text.toLowerCase().match(WORD) ?? []) vocabulary.add(word);
  const knows = (word: string) => vocabulary.has(word.toLowerCase());
  const mend = (hyphen: string, at: number, text: string) => {
    const head = HEAD.exec(text.slice(Math.max(0, at - LONGEST_PART), at))?.[0];
    const tail = TAIL.exec(text.slice(at + 2, at + 2 + LONGEST_PART))?.[0];
    if (!head || !tail || CONJUNCTIONS.has(tail)) return hyphen;
    if (hyphen === '¬ ' || knows(head + tail)) return '';
    return knows(`${head}-${tail}`) ? '-' : hyphen;
  };
  return (text) => (broken.has(text) ? text.replace(/[-¬] /g, mend) : text);
}
