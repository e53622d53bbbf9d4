import { baseLanguage } from '#contracts';

/**
 * How long a text is in each language when its English is 1, by `sizeOf`, and the spread of that ratio's logarithm.
 * From the professional translations in the fitting half of the gate set (NTREX and WMT24), as printed by
 * `bench/gates.ts DATA --fit`.
 */
const MEASURED: Record<string, [ratio: number, spread: number]> = {
  en: [1, 0.08],
  ar: [0.93, 0.11],
  cs: [1.02, 0.09],
  de: [1.24, 0.086],
  es: [1.16, 0.081],
  fr: [1.19, 0.091],
  he: [0.81, 0.096],
  hi: [1.01, 0.093],
  is: [1.15, 0.104],
  ja: [0.96, 0.107],
  ko: [1.01, 0.112],
  pt: [1.12, 0.09],
  ru: [1.1, 0.11],
  uk: [1.09, 0.108],
  zh: [0.98, 0.128],
};

/** Rough ratios that no corpus backs, and which so get a wider spread. */
const ESTIMATED: Record<string, number> = {
  nl: 1.1,
  it: 1.1,
  ca: 1.1,
  ro: 1.1,
  pl: 1.08,
  sk: 1,
  sv: 1,
  da: 1,
  no: 1,
  nb: 1,
  fi: 1.1,
  hu: 1.08,
  tr: 1.05,
  el: 1.15,
  bg: 1.08,
  id: 1.12,
  vi: 1,
  th: 1.1,
  fa: 0.95,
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

const SPREAD = { estimated: 0.11, unknown: 0.2 };

function figuresOf(tag: string): [ratio: number, spread: number] {
  const language = baseLanguage(tag);
  const estimate = ESTIMATED[language];
  return MEASURED[language] ?? (estimate ? [estimate, SPREAD.estimated] : [1, SPREAD.unknown]);
}

export function lengthModel(from: string, to: string): LengthModel {
  const [source, target] = [figuresOf(from), figuresOf(to)];
  return { centre: Math.log(target[0] / source[0]), spread: Math.max(source[1], target[1]) };
}
