import { isCommonWord } from '../languages/identify.js';
import type { Language } from '../languages/language.js';
import { scriptOfWord } from '../languages/scripts.js';
import { SOUNDED_SCRIPTS, soundOf, spellingOf } from '../text/sounds.js';
import { isCapitalised } from '../text/words.js';

/** `borrowed` is a word in Latin letters inside a text in another script. */
export type AnchorKind = 'number' | 'name' | 'borrowed' | 'word' | 'mark';

/** What is likely to be recognisable in a translation, by a key that both languages would give it. Sounds are below 0. */
export type Anchors = Map<string | number, AnchorKind>;

/** Arabic and Hebrew join prepositions to a name, so its first consonant may be another word's. */
const JOINED_PREFIX = /^[وف]?(?:[بك]?ال|لل|[بل])|^[וש]?[בלמכה]/;

const MID_SENTENCE_CAPITAL = /\p{Lu}(?:(?<=[\p{L}\p{N},;] .)|(?=\p{Lu}))[\p{L}\p{M}]+/gu;

/** Words whose capital is not the sentence's. None in a headline, where every word has one. */
export function namesIn(prose: string, words: readonly string[], language: Language): string[] {
  const plain = words.filter((word) => word.length > 3 && !isCapitalised(word)).length;
  if (language.capitalisesNouns || plain < words.length / 8) return [];
  return (prose.match(MID_SENTENCE_CAPITAL) ?? []).filter((name) => !isCommonWord(name, language.traits));
}

export function anchorsOf(
  words: readonly string[],
  names: readonly string[],
  own: Language,
  other: Language,
): Anchors {
  const anchors: Anchors = new Map();
  const sameScript = own.scripts[0] === other.scripts[0];
  const bySound =
    !sameScript &&
    [own, other].every(({ scripts }) => scripts.some((script) => SOUNDED_SCRIPTS.includes(script)));
  const add = (word: string, kind: AnchorKind) => {
    const script = scriptOfWord(word);
    if (script === 'Hira') return;
    if (script === 'Latn' && !own.scripts.includes(script)) anchors.set(spellingOf(word), 'borrowed');
    else if (sameScript) anchors.set(spellingOf(word), kind);
    else if (script === 'Latn') anchors.set(spellingOf(word), 'word');
    if (!bySound) return;
    for (const stem of script === 'Arab' || script === 'Hebr'
      ? [word, word.replace(JOINED_PREFIX, '')]
      : [word]) {
      const sound = soundOf(stem);
      if (sound) anchors.set(-sound, kind);
    }
  };
  for (const word of words) {
    const telling = word.length > 3 || isCapitalised(word) || word.charCodeAt(0) > 0x2ff;
    if (word.length > 1 && telling && !isCommonWord(word, own.traits)) add(word, 'word');
  }
  for (const name of names) add(name, 'name');
  return anchors;
}
