import { BadInput } from './errors.js';

let names: Intl.DisplayNames | undefined;
let tagsByName: Map<string, string> | undefined;

function knownName(tag: string): string | undefined {
  names ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  return names.of(tag);
}

/** The English name of a language tag, such as "Mexican Spanish". */
export function languageName(tag: string): string {
  return knownName(tag) ?? tag;
}

/** `pt` of `pt-BR`. */
export function baseLanguage(tag: string): string {
  return tag.split('-')[0] ?? tag;
}

/** The ISO 15924 script that a language is written in, such as Hant for zh-TW. */
export function scriptOf(tag: string): string | undefined {
  return new Intl.Locale(tag).maximize().script;
}

export function isRightToLeft(tag: string): boolean {
  return ['Arab', 'Hebr', 'Thaa', 'Syrc', 'Nkoo', 'Adlm', 'Rohg'].includes(scriptOf(tag) ?? '');
}

const NAMED_VARIANTS = 'zh-Hans zh-Hant pt-BR pt-PT es-419 es-ES es-MX en-US en-GB fr-CA de-CH de-AT nl-BE';
const LONGER_CODES = 'fil yue grc ast ceb haw hmn ckb kok mai nds scn sco ang enm fro tok';
const OTHER_NAMES = {
  farsi: 'fa',
  mandarin: 'zh',
  bengali: 'bn',
  castilian: 'es',
  tagalog: 'fil',
  slovene: 'sl',
};

/** Word order is free, so that "Chinese (Traditional)" finds "Traditional Chinese". */
function nameKey(name: string): string {
  return (name.toLowerCase().match(/\p{L}+/gu) ?? []).sort().join(' ');
}

function indexNames(): Map<string, string> {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const index = new Map(Object.entries(OTHER_NAMES));
  const standard = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' });
  const twoLetterCodes = letters.flatMap((first) => letters.map((second) => first + second));
  for (const code of [...twoLetterCodes, ...`${NAMED_VARIANTS} ${LONGER_CODES}`.split(' ')]) {
    const tag = knownTag(code);
    if (!tag) continue;
    for (const name of [languageName(tag), standard.of(tag) ?? tag]) index.set(nameKey(name), tag);
  }
  return index;
}

/** The canonical form of a BCP 47 tag, if it names a language. */
export function knownTag(text: string): string | undefined {
  try {
    const [tag] = Intl.getCanonicalLocales(text.trim().replaceAll('_', '-'));
    return tag && !/^(und|mul|zxx)\b/.test(tag) && knownName(baseLanguage(tag)) ? tag : undefined;
  } catch {
    return undefined;
  }
}

/** A BCP 47 tag or an English name, in any letter case. */
export function parseLanguage(text: string): string {
  const tag = knownTag(text) ?? (tagsByName ??= indexNames()).get(nameKey(text));
  if (tag) return tag;
  throw new BadInput(
    `"${text}" is not a language that Dragoman knows; give a tag such as es or pt-BR, or an English name such as Spanish.`,
  );
}
