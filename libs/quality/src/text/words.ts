import { perCharacter } from './remember.js';

const UNSPACED_RUN =
  '[\\u3041-\\u309f]+|[\\u30a1-\\u30fa\\u30fc]+|[\\u3400-\\u9fff々]+|[\\u0e01-\\u0e3a\\u0e40-\\u0e4e]+|[가-힣]+';
const LETTER = '[^\\P{L}\\u3041-\\u9fff\\u0e00-\\u0e7f가-힣]';
const WORD = new RegExp(`${UNSPACED_RUN}|${LETTER}(?:'?${LETTER}|\\p{M})*`, 'gu');

/** Runs of letters, with inner apostrophes. In an unspaced script a run lasts until the script changes. */
export function wordsOf(text: string): string[] {
  return text.replaceAll('’', "'").match(WORD) ?? [];
}

/** Lower case and without accents, for comparing spellings. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower)
    ? lower
        .normalize('NFD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize()
    : lower;
}

const isCapital = perCharacter((character) => character !== character.toLowerCase());

export function isCapitalised(word: string): boolean {
  return word !== '' && isCapital(word.charCodeAt(0));
}
