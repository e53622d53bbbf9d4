import { baseLanguage, languageName, scriptOf } from '#contracts';
import { remember } from '../text/remember.js';
import { traitsKey } from './identify.js';
import { scriptsOf } from './scripts.js';

/** What the gates know of a language. */
export interface Language {
  tag: string;
  base: string;
  readonly name: string;
  /** Such as Latn, Hant or Jpan. */
  writing: string | undefined;
  scripts: string[];
  /** The key of its word list, if it has one. */
  traits: string | undefined;
  capitalisesNouns: boolean;
  /** Thai and Lao end a sentence with a space. */
  marksSentences: boolean;
}

export const nameOf = remember(languageName);

export const describeLanguage = remember((tag): Language => {
  const base = baseLanguage(tag);
  return {
    tag,
    base,
    get name() {
      return nameOf(tag);
    },
    writing: scriptOf(tag),
    scripts: scriptsOf(tag),
    traits: traitsKey(tag),
    capitalisesNouns: ['de', 'lb'].includes(base),
    marksSentences: !['th', 'lo', 'bo', 'dz'].includes(base),
  };
});
