import { baseLanguage } from '#contracts';
import { remember } from '../text/remember.js';
import { SAME_TRAITS, SHARED_LETTERS, TRAITS } from './traits.js';

/** The languages that a word could belong to, and how far it is to be believed. */
export interface Clue {
  languages: readonly string[];
  common: boolean;
}

const LONGEST_ENDING = 6;

function indexBy(field: 'words' | 'endings'): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const [language, traits] of Object.entries(TRAITS)) {
    for (const key of new Set(traits[field]?.split(/\s+/)))
      index.set(key, [...(index.get(key) ?? []), language]);
  }
  return index;
}

const byWord = indexBy('words');
const byEnding = indexBy('endings');

function spellingClue(word: string): Clue | null {
  for (let length = Math.min(LONGEST_ENDING, word.length - 2); length >= 2; length--) {
    const languages = byEnding.get(word.slice(-length));
    if (languages) return { languages, common: false };
  }
  for (const [script, shared] of Object.entries(SHARED_LETTERS)) {
    const marked = [...word.replace(shared, '')];
    if (marked.length === 0) return null;
    const languages = Object.keys(TRAITS).filter((language) => {
      const traits = TRAITS[language];
      return traits?.script === script && marked.every((letter) => traits.letters.includes(letter));
    });
    if (languages.length > 0) return { languages, common: false };
  }
  return null;
}

/** Capitalised words count only when they are common ones, since names travel between languages. */
const clueOf = remember((word): Clue | null => {
  const lower = word.toLowerCase();
  const languages = byWord.get(lower);
  if (languages) return { languages, common: true };
  return lower === word ? spellingClue(word) : null;
});

export function cluesIn(words: readonly string[]): Clue[] {
  return words.map(clueOf).filter((clue) => clue !== null);
}

/** Languages by the number of clues that fit them, most first. */
export function rankLanguages(clues: readonly Clue[]): [language: string, clues: number][] {
  const votes = new Map<string, number>();
  for (const { languages } of clues)
    for (const language of languages) votes.set(language, (votes.get(language) ?? 0) + 1);
  return [...votes].sort((a, b) => b[1] - a[1]);
}

/** How many clues fit one language and not the other. */
export function cluesFor(clues: readonly Clue[], language: string, rival: string): number {
  return clues.filter(({ languages }) => languages.includes(language) && !languages.includes(rival)).length;
}

/** The key of a language's traits, if it has any. */
export function traitsKey(tag: string): string | undefined {
  const base = baseLanguage(tag);
  return SAME_TRAITS[base] ?? (base in TRAITS ? base : undefined);
}

export function isCommonWord(word: string, language: string | undefined): boolean {
  const clue = clueOf(word);
  return clue !== null && clue.common && clue.languages.includes(language ?? '');
}
