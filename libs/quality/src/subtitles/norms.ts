import { baseLanguage, plainText } from '#contracts';
import table from './norms.json' with { type: 'json' };

/** Netflix's figures for adult viewers. Times are in milliseconds. */
export interface Norms {
  lineLength: number;
  lines: number;
  /** Characters a second. */
  readingSpeed: number;
  shortest: number;
  longest: number;
  /** Two frames at 24 a second. */
  gap: number;
  /** Whether a Latin letter, a digit or a space counts as half a character. */
  halfWidths?: boolean;
}

const BY_LANGUAGE = new Map<string, Norms>(
  Object.entries(table.languages).map(([language, own]) => [language, { ...table.default, ...own }]),
);

export function normsOf(language: string): Norms {
  return BY_LANGUAGE.get(baseLanguage(language)) ?? table.default;
}

const ONE_UNIT_EACH = /^[\x20-\x7e\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027]*$/;
/** What adds nothing to the character before it. U+0E33 and U+0EB3 are Thai and Lao vowels. */
const NO_WIDTH = /[\p{M}\p{Cf}\n\u0e33\u0eb3]/gu;
const JOINED_CHARACTERS = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u1160-\u11ff]/u;
const HALF_WIDTH = /[\x20-\u052f\uff61-\uffdc]/g;
let graphemes: Intl.Segmenter | undefined;

/** The characters of a plain text, as subtitlers count them. */
export function widthOf(plain: string, { halfWidths }: Norms): number {
  if (!halfWidths && ONE_UNIT_EACH.test(plain)) return plain.length;
  let count = 0;
  if (JOINED_CHARACTERS.test(plain)) {
    for (const { segment } of (graphemes ??= new Intl.Segmenter()).segment(plain)) {
      if (segment.replace(NO_WIDTH, '')) count++;
    }
  } else count = [...plain.replace(NO_WIDTH, '')].length;
  return halfWidths ? count - (plain.replace(NO_WIDTH, '').match(HALF_WIDTH)?.length ?? 0) / 2 : count;
}

/** The width of each line of a text with placeholders. */
export function lineWidths(text: string, norms: Norms): number[] {
  return plainText(text)
    .split('\n')
    .map((line) => widthOf(line.trim(), norms));
}

/** The characters to be read in a text with placeholders. */
export function charactersOf(text: string, norms: Norms): number {
  return lineWidths(text, norms).reduce((sum, width) => sum + width, 0);
}
