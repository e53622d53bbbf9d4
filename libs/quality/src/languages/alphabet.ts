import { describeLanguage } from './language.js';
import { scriptOfWord } from './scripts.js';
import { TRAITS } from './traits.js';

/** The letters beyond a to z that a language does not write. English borrows them all, and has none of its own. */
export function strangeLetters(text: string, tag: string): string[] {
  const { scripts, traits = '' } = describeLanguage(tag);
  const own = TRAITS[traits]?.letters;
  return (text.toLowerCase().match(/(?![a-z])\p{L}/gu) ?? []).filter((letter) => {
    const script = scriptOfWord(letter);
    if (!script || scripts.length === 0) return false;
    return !scripts.includes(script) || (script === 'Latn' && !!own && !own.includes(letter));
  });
}
