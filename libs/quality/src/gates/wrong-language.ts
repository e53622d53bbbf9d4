import { hard, suspect } from '#contracts';
import { cluesFor, cluesIn, rankLanguages } from '../languages/identify.js';
import { nameOf } from '../languages/language.js';
import { TRAITS } from '../languages/traits.js';
import { eachUnit } from './gate.js';

/** Cyrillic alphabets differ by letters that no loan word brings along, as café brings its é. */
function hasForeignLetter(words: readonly string[], language: string): boolean {
  const { script, letters = '' } = TRAITS[language] ?? {};
  return (
    script === 'Cyrl' &&
    words.some((word) => word.match(/[ёыэъіїєґўјљњ]/g)?.some((letter) => !letters.includes(letter)))
  );
}

/** Tells languages of one script apart by their common words, letters and endings. */
export const wrongLanguage = eachUnit(({ source, target, clues }, { to, tolerance }) => {
  const wanted = to.traits;
  if (!wanted) return undefined;
  if (
    clues.filter(({ languages }) => !languages.includes(wanted)).length <
    Math.max(1, target.words.length / 14)
  )
    return undefined;
  // Words carried over from the source are names, quotations or terms, and count against no language.
  const kept = new Set(source.words);
  const freshWords = target.words.filter((word) => !kept.has(word));
  const fresh = cluesIn(freshWords);
  const [rival] = rankLanguages(fresh)[0] ?? [];
  if (!rival || TRAITS[rival]?.script !== TRAITS[wanted]?.script || TRAITS[wanted]?.script !== to.writing)
    return undefined;
  const against = cluesFor(fresh, rival, wanted);
  const support = cluesFor(clues, wanted, rival);
  // One clue is enough where a whole sentence has none of the language's own common words.
  const bare =
    to.writing !== 'Latn' &&
    target.words.length >= 5 &&
    !clues.some(({ common, languages }) => common && languages.includes(wanted));
  const needed = (bare || hasForeignLetter(freshWords, wanted) ? 1 : 2) + 1.5 * support;
  const distinct = cluesFor(
    cluesIn([...new Set(freshWords.map((word) => word.toLowerCase()))]),
    rival,
    wanted,
  );
  if (Math.min(against, distinct) < tolerance * needed || against < target.words.length / 14)
    return undefined;
  const certain = against >= 8 + 5 * support && against >= target.words.length / 4;
  return (certain ? hard : suspect)(
    'language',
    'wrong-language',
    `The text reads as ${nameOf(rival)}, not ${to.name}.`,
  );
});
