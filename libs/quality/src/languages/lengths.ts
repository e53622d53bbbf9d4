import { baseLanguage } from '#contracts';

/**
 * How long a text is in each language when its English is 1, by `sizeOf`.
 * MEASURED holds medians over the professional translations in the fitting half of the gate set (NTREX and
 * WMT24); `bench/gates.ts DATA --fit` prints them. ESTIMATED holds rounded figures from localisation practice.
 */
const MEASURED: Record<string, number> = { en: 1, ar: 0.94, cs: 1.02, de: 1.24, es: 1.16, fr: 1.19, he: 0.81, hi: 1.01, is: 1.15, ja: 0.96, ko: 1.01, pt: 1.12, ru: 1.10, uk: 1.10, zh: 0.98, };
const ESTIMATED: Record<string, number> = {
  nl: 1.1, it: 1.1, ca: 1.1, ro: 1.1, pl: 1.08, sk: 1, sv: 1, da: 1, no: 1, nb: 1, fi: 1.1, hu: 1.08, tr: 1.05, el: 1.15,
  bg: 1.08, id: 1.12, vi: 1, th: 1.1, fa: 0.95,
};

/** A syllable or an ideograph says as much as this many letters. */
const WIDE: [first: number, last: number, letters: number][] = [
  [0x3041, 0x30ff, 1.4],
  [0x3400, 0x9fff, 2.8],
  [0xac00, 0xd7a3, 2.2],
];

/** The amount of text in letters, so that a Latin name inside Chinese counts as it does in English. */
export function sizeOf(text: string): number {
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code <= 0x20) continue;
    size += code < 0x3041 ? 1 : (WIDE.find(([first, last]) => code >= first && code <= last)?.[2] ?? 1);
  }
  return size;
}

/** What to expect of log(target size / source size). */
export interface LengthModel {
  centre: number;
  /** The standard deviation for long texts. */
  spread: number;
}

/** Robust standard deviations in the same translations: between alphabets, with Chinese, Japanese or Korean, and a guess. */
const SPREAD = { alphabetic: 0.085, ideographic: 0.115, estimated: 0.11, unknown: 0.2 };

export function lengthModel(from: string, to: string): LengthModel {
  const pair = [baseLanguage(from), baseLanguage(to)];
  const [source = 1, target = 1] = pair.map((language) => MEASURED[language] ?? ESTIMATED[language]);
  const centre = Math.log(target / source);
  if (pair.some((language) => !(language in MEASURED || language in ESTIMATED))) return { centre, spread: SPREAD.unknown };
  if (pair.some((language) => ['zh', 'ja', 'ko'].includes(language))) return { centre, spread: SPREAD.ideographic };
  return { centre, spread: pair.every((language) => language in MEASURED) ? SPREAD.alphabetic : SPREAD.estimated };
}
