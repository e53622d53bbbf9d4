import { scriptOf } from '#contracts';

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
const known = new Map<string, string>();

/** The ISO 15924 code of a letter's script, `Zzzz` for a rare script, and '' for what is not a script's own letter. */
function scriptOfLetter(letter: string): string {
  let script = known.get(letter);
  if (script === undefined) {
    patterns ??= SCRIPTS.map((name) => new RegExp(`\\p{sc=${name}}`, 'u'));
    script = /[^\p{L}\p{M}]|[\p{sc=Common}\p{sc=Inherited}]/u.test(letter)
      ? ''
      : (SCRIPTS[patterns.findIndex((pattern) => pattern.test(letter))] ?? 'Zzzz');
    known.set(letter, script);
  }
  return script;
}

/** How many letters a text has in each script. */
export function countScripts(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const letter of text) {
    const script = scriptOfLetter(letter);
    if (script) counts.set(script, (counts.get(script) ?? 0) + 1);
  }
  return counts;
}

/** The scripts in which a language is written. Empty when they are not known. */
export function scriptsOf(tag: string): string[] {
  const script = scriptOf(tag) ?? '';
  const locale = new Intl.Locale(tag);
  const second = locale.script ? undefined : SECOND_SCRIPT[locale.language];
  return PARTS[script] ?? (SCRIPTS.includes(script) ? [script, ...(second ? [second] : [])] : []);
}
