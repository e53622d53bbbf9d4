import { suspect } from '#contracts';
import { cluesFor, isCommonWord } from '../languages/identify.js';
import { looksLikeCode } from '../text/literals.js';
import { isCapitalised, wordsOf } from '../text/words.js';
import { eachUnit, quote } from './gate.js';

const RUN = 7;
const QUOTATION = /["“„«「(][^"“”„«»「」()]{0,300}["”“»」)]/g;

/** Finds a stretch of the source's prose, outside quotes, in a translation that is otherwise done. */
export const sourceLeft = eachUnit(({ source, target, clues }, { from, to, translating }) => {
  const isSourceWord = (word: string) =>
    !isCapitalised(word) && isCommonWord(word, from.traits) && !isCommonWord(word, to.traits);
  if (
    !translating ||
    source.prose === target.prose ||
    cluesFor(clues, from.traits ?? '', to.traits ?? '') < 3
  )
    return undefined;
  const runAt = (words: string[], at: number) => words.slice(at, at + RUN);
  const runs = new Set(source.words.map((_, at) => runAt(source.words, at).join(' ')));
  const words = wordsOf(target.prose.replace(QUOTATION, ' '));
  for (let at = 0; at + RUN <= words.length; at++) {
    const run = runAt(words, at);
    const prose = run.filter(isSourceWord).length >= 3 && run.filter(isCapitalised).length <= 2;
    if (prose && runs.has(run.join(' ')) && !looksLikeCode(source.prose)) {
      return suspect(
        'language',
        'source-left',
        `Part of the text is still in ${from.name}: ${quote(run.join(' '))}.`,
      );
    }
  }
  return undefined;
});
