/** A number written in digits. */
export interface Figure {
  written: string;
  /** Its digits without separators or outer zeros, which survive any locale and scale: 1.5 million, 150万. */
  key: string;
  /** The values that it may have, since 1,500 is one and a half in Paris. */
  values: number[];
  /** Its groups of digits, where it may be several numbers: a date, a time or a list. */
  parts: number[];
  /** The few characters on each side, where a unit or a scale would stand. */
  before: string;
  after: string;
}

const FIGURE = /\d+(?:[ \u00a0\u202f\u2009']\d{3}(?!\d)|[.,]\d+| ?[万萬億亿만억千천] ?\d+)*/g;
const EASTERN_SCALES: Record<string, number> = {
  百: 100,
  백: 100,
  千: 1e3,
  천: 1e3,
  万: 1e4,
  萬: 1e4,
  만: 1e4,
  億: 1e8,
  亿: 1e8,
  억: 1e8,
};
const DIGIT = /\p{Nd}/u;

/** Unicode lays each script's digits out from zero to nine. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** Hundreds and thousands add up to a group, which 万 or 億 multiplies: 1億4千2百万. */
function easternValue(text: string): number {
  let [total, group, digits] = [0, 0, 0];
  for (const token of text.replaceAll(',', '').match(/\d+(?:\.\d+)?|\S/g) ?? []) {
    const scale = EASTERN_SCALES[token];
    if (/\d/.test(token)) digits = Number(token);
    else if (scale === undefined) break;
    else if (scale < 1e4) [group, digits] = [group + digits * scale, 0];
    else [total, group, digits] = [total + (group + digits) * scale, 0, 0];
  }
  return total + group + digits;
}

function valuesOf(written: string, after: string): number[] {
  if (/[^\d.,'\s]/.test(written)) {
    return [easternValue(written + after.slice(0, 3))];
  }
  const whole = Number(written.replace(/\D/g, ''));
  const decimals = /[.,](\d+)$/.exec(written)?.[1]?.length;
  if (decimals === undefined) return [whole];
  return decimals === 3 ? [whole, whole / 1000] : [whole / 10 ** decimals];
}

export function figuresIn(text: string): Figure[] {
  if (!DIGIT.test(text)) return [];
  const ascii = text
    .replace(/[^\P{Nd}0-9]/gu, asciiDigit)
    .replace(/(?<=\d)[٫．](?=\d)/g, '.')
    .replace(/(?<=\d)[٬،，](?=\d{3}(?!\d))/g, ',');
  return [...ascii.matchAll(FIGURE)].map(({ 0: written, index }) => {
    const after = ascii.slice(index + written.length, index + written.length + 20);
    const values = valuesOf(written, after);
    const digits = /[^\d.,'\s]/.test(written) ? String(values[0]) : written.replace(/\D/g, '');
    return {
      written,
      key: /[1-9](?:\d*[1-9])?/.exec(digits)?.[0] ?? '0',
      values,
      parts: written.split(/\D+/).map(Number),
      before: ascii.slice(Math.max(0, index - 6), index),
      after,
    };
  });
}
