import { scriptOf } from '#contracts';
import { perCharacter } from '../text/remember.js';

const SCRIPTS =
  `Latn Cyrl Grek Arab Hebr Deva Hani Hira Kana Hang Thai Laoo Khmr Mymr Tibt Beng Guru Gujr Orya Taml Telu
  Knda Mlym Sinh Armn Geor Ethi Thaa Syrc`.split(/\s+/);

/** Writing systems that mix scripts, or that Unicode files under another name. */
const PARTS: Record<string, string[]> = {
  Hans: ['Hani'],
  Hant: ['Hani'],
  Jpan: ['Hani', 'Hira', 'Kana'],
  Kore: ['Hang', 'Hani'],
};

/** Languages that are at home in two scripts, unless their tag names one. */
const SECOND_SCRIPT: Record<string, string> = { sr: 'Latn', bs: 'Cyrl', uz: 'Cyrl', kk: 'Latn', ku: 'Arab' };

export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]/u;

let patterns: RegExp[] | undefined;

/** The ISO 15924 code of a letter's script, `Zzzz` for a rare script, and '' for what is not a script's own letter. */
const scriptOfLetter = perCharacter((letter) => {
  if (/[^\p{L}\p{M}]|[\p{sc=Common}\p{sc=Inherited}]/u.test(letter)) return '';
  patterns ??= SCRIPTS.map((name) => new RegExp(`\\p{sc=${name}}`, 'u'));
  return SCRIPTS[patterns.findIndex((pattern) => pattern.test(letter))] ?? 'Zzzz';
});

export const scriptOfWord = (word: string) => scriptOfLetter(word.charCodeAt(0));

/** How many letters the words have in each script. Each counts under the script of its first letter. */
export function countScripts(words: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) {
    const script = scriptOfWord(word);
    if (script) counts.set(script, (counts.get(script) ?? 0) + word.length);
  }
  return counts;
}

/** The scripts in which a language is written. Empty when they are not known. */
export function scriptsOf(tag: string): string[] {
  const script = tag === 'und' ? '' : (scriptOf(tag) ?? '');
  const locale = new Intl.Locale(tag);
  const second = locale.script ? undefined : SECOND_SCRIPT[locale.language];
  return PARTS[script] ?? (SCRIPTS.includes(script) ? [script, ...(second ? [second] : [])] : []);
}
