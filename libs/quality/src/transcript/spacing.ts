import type { Word } from '#contracts';
import { UNSPACED } from '../languages/scripts.js';

/** Japanese's long-vowel mark belongs to no script. */
export const UNSPACED_LETTER = `(?:${UNSPACED.source}|ー)`;

const WIDE_PUNCTUATION = '[、-〿！-／：-？]';
const ENDS_UNSPACED = new RegExp(`(?:${UNSPACED_LETTER}|${WIDE_PUNCTUATION})$`, 'u');
const STARTS_UNSPACED = new RegExp(`^(?:${UNSPACED_LETTER}|${WIDE_PUNCTUATION})`, 'u');

/** Running text, with no spaces next to a script that has none. */
export function joinWords(words: readonly Pick<Word, 'text'>[]): string {
  return words
    .map(({ text }, i) => {
      const before = words[i - 1]?.text;
      return before === undefined || ENDS_UNSPACED.test(before) || STARTS_UNSPACED.test(text)
        ? text
        : ` ${text}`;
    })
    .join('');
}
