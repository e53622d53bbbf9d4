import { languageName } from '#contracts';
import { cluesFor, cluesIn, rankLanguages } from '../languages/identify.js';
import { TRAITS } from '../languages/traits.js';
import { eachUnit, hard, suspect } from './gate.js';

/** Tells languages of one script apart by their common words, letters and endings. */
export const wrongLanguage = eachUnit(({ source, target }, { to, tolerance }) => {
  const wanted = to.traits;
  if (!wanted) return undefined;
  const clues = cluesIn(target.words);
  if (clues.filter(({ languages }) => !languages.includes(wanted)).length < 2) return undefined;
  // Words carried over from the source are names, quotations or terms, and count against no language.
  const kept = new Set(source.words);
  const fresh = cluesIn(target.words.filter((word) => !kept.has(word)));
  const [rival] = rankLanguages(fresh)[0] ?? [];
  if (!rival || TRAITS[rival]?.script !== TRAITS[wanted]?.script || TRAITS[wanted]?.script !== to.writing) return undefined;
  const against = cluesFor(fresh, rival, wanted);
  const support = cluesFor(clues, wanted, rival);
  if (against < tolerance * (2 + 1.5 * support) || against < target.words.length / 10) return undefined;
  const certain = against >= 8 + 5 * support && against >= target.words.length / 4;
  return (certain ? hard : suspect)('language', 'wrong-language', `The text reads as ${languageName(rival)}, not ${to.name}.`);
});
