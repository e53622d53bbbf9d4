import { isCommonWord, traitsKey } from '../languages/identify.js';
import { UNSPACED } from '../languages/scripts.js';
import { fold, isCapitalised } from '../text/words.js';
import type { Term } from './finder.js';
import { morphologyOf, type Morphology } from './morphology.js';

const SHORTEST_STEM = 3;
const FINAL_FORMS: Record<string, string> = {
  ך: 'כ',
  ם: 'מ',
  ן: 'נ',
  ף: 'פ',
  ץ: 'צ',
  ς: 'σ',
  أ: 'ا',
  إ: 'ا',
  آ: 'ا',
};
const wordsIn = (text: string) => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

function simplify(text: string): string {
  return fold(text)
    .replace(/[\u0591-\u05c7\u064b-\u0652\u0640]/g, '')
    .replace(/[ךםןףץςأإآ]/g, (letter) => FINAL_FORMS[letter] ?? letter);
}

function formsOf(written: string, morphology: Morphology, isName: boolean): (word: string) => boolean {
  const whole = simplify(written);
  if (isName && !morphology.inflectsNames) return (word) => word === whole || word === `${whole}s`;
  const { ending, prefix, compounds } = morphology;
  const stems = morphology.stems
    .map(([pattern, replacement]) => whole.replace(pattern, replacement))
    .filter((stem) => stem.length >= SHORTEST_STEM);
  const inflects = (word: string, stem: string) => {
    const at = word.indexOf(stem);
    const rest = word.slice(at + stem.length);
    return (
      (at === 0 || (at > 0 && prefix?.test(word.slice(0, at)) === true)) && (rest === '' || ending.test(rest))
    );
  };
  return (word) =>
    (compounds === true && whole.length > SHORTEST_STEM && word.includes(whole)) ||
    [whole, ...stems].some((stem) => inflects(word, stem));
}

/** Whether a translation uses a term's required rendering, in any inflected form. */
export function rendersTerm(targetText: string, term: Term, language: string): boolean {
  const wanted = wordsIn(term.target.normalize());
  // Particles join a Korean word without changing it, and unspaced scripts do not inflect.
  if (wanted.length === 0 || UNSPACED.test(term.target) || /\p{sc=Hang}/u.test(term.target)) {
    const squeeze = (text: string) =>
      text
        .normalize('NFKC')
        .toLowerCase()
        .replace(/[\s·・]/g, '');
    return squeeze(targetText).includes(squeeze(term.target));
  }
  const morphology = morphologyOf(language);
  // An article in a longer term may contract or decline past recognition: el Anillo, del Anillo.
  const telling = wanted.filter((word) => word.length > 3 || !isCommonWord(word, traitsKey(language)));
  const isName =
    isCapitalised(term.source) && wanted.length === 1 && term.target.slice(0, 2) === term.source.slice(0, 2);
  const tests = (telling.length > 0 ? telling : wanted).map((word) => formsOf(word, morphology, isName));
  const words = wordsIn(simplify(targetText));
  const reach = wanted.length + 1;
  return words.some(
    (word, at) =>
      tests[0]?.(word) &&
      tests.every((test) => words.slice(Math.max(0, at - reach), at + reach + 1).some(test)),
  );
}
