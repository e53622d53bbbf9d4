import { perCharacter } from './remember.js';
import { fold } from './words.js';

/** Consonants that transliteration confuses share a class. Vowels and glides are in none. */
const CLASSES = {
  p: 'bpfvбпфвβπφبپفבפףपफबभパピプペポバビブベボフヴᄇᄈᄑᆸ',
  t: 'tdðþтдτδθتدطضثذטתדटठडढतथदधタテトダデドᄃᄄᄐ',
  k: 'kcgqкгґκγχكکقغگכךקגकखगघカキクケコガギグゲゴᄀᄁᄏᆨ',
  s: 'szjxßсзцчшщжσςζξسصزشجچژסשזצץसशषजझचछサシスセソザジズゼゾチツᄉᄊᄌᄍᄎ',
  l: 'lrłлрλρلرלרलरラリルレロᄅᆯ',
  n: 'mnмнμνمنמםנןमनणंマミムメモナニヌネノンᄆᄂᆷᆫᆼ',
};

/** The scripts whose consonants are listed above. */
export const SOUNDED_SCRIPTS = ['Latn', 'Cyrl', 'Grek', 'Arab', 'Hebr', 'Deva', 'Kana', 'Hang'];

const classOf = (letter: string) =>
  1 + Object.values(CLASSES).findIndex((letters) => letters.includes(letter));
const consonantsIn = perCharacter((character) =>
  [...fold(character).normalize('NFD')].map(classOf).filter(Boolean),
);
const SOFT_C = [classOf('s')];

/**
 * A word's first three consonants as the digits of a number, or 0 if it has fewer. They are much the same in any
 * script: Trump, Трамп and トランプ agree. Numbers make far cheaper keys than strings do.
 */
export function soundOf(word: string): number {
  let sound = 0;
  for (let at = 0; at < word.length; at++) {
    const soft = (word[at] === 'c' || word[at] === 'C') && 'heiy'.includes(word[at + 1] ?? ' ');
    for (const consonant of soft ? SOFT_C : consonantsIn(word.charCodeAt(at))) {
      if (sound % 10 !== consonant) sound = 10 * sound + consonant;
      if (sound >= 100) return sound;
    }
  }
  return 0;
}

const SAME_LETTER: Record<string, string> = { c: 'k', q: 'k', y: 'i', z: 's', h: '' };
const looseLetter = perCharacter(
  (character) => (SAME_LETTER[fold(character)] ?? fold(character)).codePointAt(0) ?? 0,
);

/** A hash of a word's first four letters, less the differences that cognates usually have and any elided article. */
export function spellingOf(word: string): number {
  let hash = 0;
  for (
    let at = word[1] === "'" ? 2 : 0, letters = 0, last = 0;
    at < word.length && word[at] !== "'" && letters < 4;
    at++
  ) {
    const letter = looseLetter(word.charCodeAt(at));
    if (letter === 0 || letter === last) continue;
    hash = (hash * 131 + letter) & 0x3fffffff;
    last = letter;
    letters++;
  }
  return hash;
}
