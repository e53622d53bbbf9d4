import { baseLanguage } from '#contracts';
import { UNSPACED } from '../languages/scripts.js';
import { fold, isCapitalised } from '../text/words.js';
import type { Term } from './finder.js';

/** How a language may change a word. Each field is a pattern over folded letters. */
interface Morphology {
  /** The end of a dictionary form that inflection replaces. */
  drops: RegExp;
  /** What may follow the stem. */
  ending: string;
  /** What may be joined before it. */
  prefix?: string;
  /** Whether a word may be part of a compound. */
  compounds?: boolean;
  /** Whether names inflect like other words. Elsewhere they take at most an s. */
  inflectsNames?: boolean;
}

const SLAVIC: Morphology = {
  // The last consonant may soften (Praha, Praze) and the vowel before it may drop (Павел, Павла).
  drops: /(?:[eоеo][klcnцклнм]|[kghrtdcкгх]?[aeiouyаеиіоуыьюяєї]{1,2})$/,
  ending: '(?:[eоеo]?[klcnцклнм]|[kghrtdczsкгхцзсчж]{1,2})?(?:[aeiouyаеиіоуыьюяєїj]\\p{L}{0,3})?',
  inflectsNames: true,
};
const SUFFIXING: Morphology = { drops: /(?:nen|[kpt]{1,2}[aeiouy]|[aeiouyk]s?)$/, ending: '\\p{L}{0,10}', compounds: true, inflectsNames: true };
const GERMANIC: Morphology = { drops: /(?:en|[aefs])$/, ending: '\\p{L}{0,4}', compounds: true };
const ROMANCE: Morphology = { drops: /(?:[aei]r|[aei]re|al|ao|[aeiozlm])$/, ending: '(?:c?[aeio]?s?|[aeio]ns?|n?s|x|aux|oes|h[ei]|is|[aei](?:r|d[oa]s?|ndo|nt|l|ba|mos|ron)|[zlm])' };
const ARABIC: Morphology = { drops: /^ال|[ةى]$/g, ending: '[اةتىيونهمك]{0,4}', prefix: '[وف]?[بكل]?(?:ال|ل)?', inflectsNames: true };
const HEBREW: Morphology = { drops: /[הת]$/, ending: '[היותמנכ]{0,4}', prefix: '[ובלכמשה]{0,3}', inflectsNames: true };
const ENGLISH: Morphology = { drops: /(?:[ey]|fe?)$/, ending: '(?:[eyf]|fe|[iv]?es|[f]?s|\\p{L}?(?:ed|ing))?' };
const UNKNOWN: Morphology = { drops: /\p{L}\p{M}?$|[ηοα]σ$/u, ending: '[\\p{L}\\p{M}]{0,4}', inflectsNames: true };

const FAMILIES: [string, Morphology][] = [
  ['ru uk be bg mk sr hr bs sl cs sk pl', SLAVIC],
  ['fi et hu tr az kk eu lt lv is la ro', SUFFIXING],
  ['de nl af sv da no nb nn', GERMANIC],
  ['es pt fr it ca gl', ROMANCE],
  ['ar', ARABIC],
  ['he', HEBREW],
  ['en', ENGLISH],
];
const BY_LANGUAGE = new Map(FAMILIES.flatMap(([languages, family]) => languages.split(' ').map((language) => [language, family] as const)));

const SHORTEST_STEM = 3;
const FINAL_FORMS: Record<string, string> = { ך: 'כ', ם: 'מ', ן: 'נ', ף: 'פ', ץ: 'צ', ς: 'σ', أ: 'ا', إ: 'ا', آ: 'ا' };
const wordsIn = (text: string) => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

function simplify(text: string): string {
  return fold(text)
    .replace(/[\u0591-\u05c7\u064b-\u0652\u0640]/g, '')
    .replace(/[ךםןףץςأإآ]/g, (letter) => FINAL_FORMS[letter] ?? letter);
}

const affixes = new Map<Morphology, { ending: RegExp; prefix: RegExp }>();

function affixesOf(morphology: Morphology): { ending: RegExp; prefix: RegExp } {
  const compiled = affixes.get(morphology) ?? {
    ending: new RegExp(`^(?:${morphology.ending})$`, 'u'),
    prefix: new RegExp(`^(?:${morphology.prefix ?? ''})$`, 'u'),
  };
  affixes.set(morphology, compiled);
  return compiled;
}

function formsOf(written: string, morphology: Morphology, isName: boolean): (word: string) => boolean {
  const whole = simplify(written);
  if (isName && !morphology.inflectsNames) return (word) => word === whole || word === `${whole}s`;
  const { ending, prefix } = affixesOf(morphology);
  const cut = whole.replace(morphology.drops, '');
  const stems = [whole, cut.length >= SHORTEST_STEM ? cut : whole.slice(0, Math.max(SHORTEST_STEM, whole.length - 1))];
  return (word) =>
    (morphology.compounds === true && whole.length > SHORTEST_STEM && word.includes(whole)) ||
    stems.some((stem) => {
      const at = word.indexOf(stem);
      return at >= 0 && prefix.test(word.slice(0, at)) && (word.length === at + stem.length || ending.test(word.slice(at + stem.length)));
    });
}

/** Whether a translation uses a term's required rendering, in any inflected form. */
export function rendersTerm(targetText: string, term: Term, language: string): boolean {
  const wanted = wordsIn(term.target.normalize());
  // Particles join a Korean word without changing it, and unspaced scripts do not inflect.
  if (wanted.length === 0 || UNSPACED.test(term.target) || /\p{sc=Hang}/u.test(term.target)) {
    const squeeze = (text: string) => text.normalize('NFKC').toLowerCase().replace(/[\s·・]/g, '');
    return squeeze(targetText).includes(squeeze(term.target));
  }
  const morphology = BY_LANGUAGE.get(baseLanguage(language)) ?? UNKNOWN;
  // An article in a longer term may contract or decline past recognition: el Anillo, del Anillo.
  const telling = wanted.filter((word) => word.length > 3 || isCapitalised(word) || word.toUpperCase() === word);
  const isName = isCapitalised(term.source) && wanted.length === 1 && term.target.slice(0, 2) === term.source.slice(0, 2);
  const tests = (telling.length > 0 ? telling : wanted).map((word) => formsOf(word, morphology, isName));
  const words = wordsIn(simplify(targetText));
  const reach = wanted.length + 1;
  return words.some((word, at) => tests[0]?.(word) && tests.every((test) => words.slice(Math.max(0, at - reach), at + reach + 1).some(test)));
}
