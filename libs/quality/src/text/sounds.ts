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
const classOf = new Map(
  Object.entries(CLASSES).flatMap(([name, letters]) => [...letters].map((letter) => [letter, name] as const)),
);

/** The scripts whose consonants are listed above. */
export const SOUNDED_SCRIPTS = ['Latn', 'Cyrl', 'Grek', 'Arab', 'Hebr', 'Deva', 'Kana', 'Hang'];

/** A word's consonants, which are much the same in any script: Trump, Трамп and トランプ all give `tlnp`. */
export function consonantsOf(word: string): string {
  const spelled = fold(word).replace(/ch|c(?=[eiy])/g, 's').replace(/[가-힣]+/g, (hangul) => hangul.normalize('NFD'));
  let consonants = '';
  for (const letter of spelled) {
    const name = classOf.get(letter);
    if (name && !consonants.endsWith(name)) consonants += name;
  }
  return consonants;
}

/** A word's spelling, less the differences that cognates usually have. */
export function looseSpelling(word: string): string {
  return fold(word)
    .replace(/ph|th|qu|[cyz]/g, (letters) => ({ ph: 'f', th: 't', y: 'i', z: 's' })[letters] ?? 'k')
    .replace(/(.)\1/g, '$1');
}
