import { baseLanguage } from '#contracts';
import { remember } from '../text/remember.js';
import { isCapitalised } from '../text/words.js';
import { SAME_TRAITS, TRAITS, type Traits } from './traits.js';

/** The languages that a word could belong to, and how far it is to be believed. */
export interface Clue {
  languages: readonly string[];
  common: boolean;
}

/** The scripts after Latin Extended Additional have no traits. */
const LAST_SHARED_LETTER = 0x1eff;
const LONGEST_COMMON_WORD = 9;

function indexBy(keysOf: (traits: Traits) => Iterable<string>, common = false): Map<string, Clue> {
  const index = new Map<string, Clue>();
  for (const [language, traits] of Object.entries(TRAITS)) {
    for (const key of new Set(keysOf(traits)))
      index.set(key, { languages: [...(index.get(key)?.languages ?? []), language], common });
  }
  return index;
}

const byWord = indexBy(({ words }) => words.split(/\s+/), true);
const byLetter = indexBy(({ letters }) => letters);
const byEnding = indexBy(({ endings }) => endings?.split(' ') ?? []);
const endingsByLastLetter = remember((letter) =>
  [...byEnding.keys()].filter((ending) => ending.endsWith(letter)),
);

function spellingClue(word: string): Clue | undefined {
  for (const ending of endingsByLastLetter(word.charAt(word.length - 1))) {
    if (word.length >= ending.length + 2 && word.endsWith(ending)) return byEnding.get(ending);
  }
  let clue: Clue | undefined;
  for (let at = 0; at < word.length; at++) {
    const next = word.charCodeAt(at) < 0x80 ? undefined : byLetter.get(word.charAt(at));
    if (!next || next === clue) continue;
    clue = clue
      ? { languages: clue.languages.filter((language) => next.languages.includes(language)), common: false }
      : next;
  }
  return clue?.languages.length ? clue : undefined;
}

/** Capitalised words count only when they are common ones, since names travel between languages. */
export function cluesIn(words: readonly string[]): Clue[] {
  const clues: Clue[] = [];
  for (const word of words) {
    if (word.charCodeAt(0) > LAST_SHARED_LETTER) continue;
    const clue = isCapitalised(word)
      ? byWord.get(word.toLowerCase())
      : (byWord.get(word) ?? spellingClue(word));
    if (clue) clues.push(clue);
  }
  return clues;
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
  if (language === undefined || word.length > LONGEST_COMMON_WORD) return false;
  return byWord.get(isCapitalised(word) ? word.toLowerCase() : word)?.languages.includes(language) ?? false;
}
