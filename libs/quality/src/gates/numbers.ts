import { suspect } from '#contracts';
import type { Figure } from '../entities/figures.js';
import type { Language } from '../languages/language.js';
import { hasNumberWords, valuesOfWords } from '../languages/number-words.js';
import type { Side } from '../text/side.js';
import { fold } from '../text/words.js';
import { eachUnit } from './gate.js';

/** A table of figures is compared by its first ones, since pairing them takes quadratic time. */
const MOST_FIGURES = 200;
const SCALE =
  /^[\s-]?(?:[kmb]\b|bn|mi[lo]|bil|tri|mrd|mld|mln|md|thous|hundred|grand|lakh|crore|taus|duiz|тыс|мил|мл|трил|[%‰]|h\b|:)/i;
/** Measures that a translator may convert, after a figure or after the range that it opens. */
const CONVERTIBLE =
  /^(?:\D{1,5}[\d.,]+)?[\s-]?(?:miles?|mph|f(?:ee|oo)?t|inch|in\.|yards?|pounds?|lbs?|oz|ounces?|gallons?|acres?|stone|°|degrees|F\b|square|['"′″])/i;
const METRIC = /^(?:\D{1,5}[\d.,]+)?[\s-]?(?:zent|[kcm]?m\b|k|met|mèt|cent|g|l|°|公|米|キロ|メ|セ|к|м|с)/i;
const MONTH_MARK = /^ ?[月월]/;

function sameValue(a: number, b: number): boolean {
  const [low, high] = a < b ? [a, b] : [b, a];
  // The nineties are the 1990s, and the 1900s the 20th century.
  return low === high || (high >= 1000 && high < 2100 && (high % 100 === low || high / 100 + 1 === low));
}

function sameHour(a: Figure, b: Figure): boolean {
  const clock = [a, b].some(
    ({ after, written }) =>
      /^ ?(?:[ap]\.?m\b|h\b|h\d|:\d\d|Uhr|uur|o.clock|[時时点點시])/i.test(after) ||
      /^\d\d?\.\d\d$/.test(written),
  );
  return clock && Math.abs((a.parts[0] ?? 0) - (b.parts[0] ?? 0)) === 12;
}

/** Takes out the figures that the two sides share, the surest matches first. */
function unmatched(source: Figure[], target: Figure[], knowsScales: boolean): [Figure[], Figure[]] {
  const matches: ((a: Figure, b: Figure) => boolean)[] = [
    (a, b) => a.values.some((value) => b.values.includes(value)),
    (a, b) => a.key === b.key && (!knowsScales || SCALE.test(a.after) || SCALE.test(b.after)),
    (a, b) => sameHour(a, b) || sameValue(a.values[0] ?? 0, b.values[0] ?? 0),
  ];
  let lost = source.slice(0, MOST_FIGURES);
  const added = target.slice(0, MOST_FIGURES);
  for (const match of matches) {
    lost = lost.filter((a) => {
      const index = added.findIndex((b) => match(a, b));
      return index < 0 || added.splice(index, 1).length === 0;
    });
  }
  // 3.10.2024 may be one figure on one side and three on the other.
  const regrouped = (figure: Figure, others: Figure[]) =>
    figure.parts.every(
      (part) =>
        (part === 0 && /[:.h]$/.test(figure.before)) ||
        others.some(({ parts }) => parts.includes(part) && parts.length + figure.parts.length > 2),
    );
  return [lost.filter((a) => !regrouped(a, target)), added.filter((b) => !regrouped(b, source))];
}

/** Kings and centuries. */
function romanValue(numeral: string): number {
  const values = [...numeral].map((letter) => ({ I: 1, V: 5 })[letter] ?? 10);
  return values.reduce((sum, value, index) => sum + (value < (values[index + 1] ?? 0) ? -value : value), 0);
}

const isConversion = (a: Figure, b: Figure) => CONVERTIBLE.test(a.after) && METRIC.test(b.after);
const digitsOf = ({ written }: Figure) => written.replace(/\D/g, '');

function differsByOneDigit(a: Figure, b: Figure): boolean {
  const [was, now] = [digitsOf(a), digitsOf(b)];
  return was.length === now.length && [...was].filter((digit, index) => digit !== now[index]).length === 1;
}

function spelledValues({ words, prose }: Side, { base }: Language): Set<number> {
  const spelled = hasNumberWords(base) ? valuesOfWords(fold(words.join(' ')).split(' '), base) : [];
  return new Set([...spelled, ...(prose.match(/\b[IVX]{1,6}\b/g) ?? []).map(romanValue)]);
}

function isSpelled({ values: [value = 0], key }: Figure, spelled: Set<number>): boolean {
  if (spelled.has(value)) return true;
  if (value > 100)
    return spelled.has(100) || spelled.has(1000) || (spelled.has(Number(key)) && value % 100 === 0);
  return value > 20 && (spelled.has(value - (value % 10)) || spelled.has(value % 10));
}

export const numbers = eachUnit(({ source, target }, { from, to, goal }) => {
  if (source.figures.length === 0) return undefined;
  const knowsWords = hasNumberWords(from.base) && hasNumberWords(to.base);
  const [unfound, unknown] = unmatched(source.figures, target.figures, knowsWords);
  if (unfound.length === 0) return undefined;
  const [inSource, inTarget] = [spelledValues(source, from), spelledValues(target, to)];
  const lost = new Set(unfound.filter((figure) => !isSpelled(figure, inTarget)));
  const added = new Set(
    unknown.filter((figure) => !isSpelled(figure, inSource) && !MONTH_MARK.test(figure.after)),
  );
  const becomes = (was: Figure, now: Figure) => {
    if (isConversion(was, now) || isConversion(now, was)) return false;
    // A word such as "two" excuses a figure too easily for a near miss to pass on that alone.
    if (differsByOneDigit(was, now))
      return added.has(now) || (lost.has(was) && digitsOf(was).length > 1 && !MONTH_MARK.test(now.after));
    return (
      lost.has(was) &&
      added.has(now) &&
      digitsOf(was).length > 1 &&
      Number(digitsOf(now)) > 9 &&
      !CONVERTIBLE.test(was.after)
    );
  };
  for (const was of unfound) {
    const now = unknown.find((figure) => becomes(was, figure));
    if (now)
      return suspect(
        'entities',
        'number-changed',
        `The source has ${was.written} where the translation has ${now.written}.`,
      );
  }
  const said = new Set(target.figures.map(({ key }) => key));
  // A small number may be spelled out in a form that no list holds.
  const gone = [...lost].find(
    ({ key, after }) =>
      key.length > (knowsWords ? 1 : 2) && Number(key) > 12 && !CONVERTIBLE.test(after) && !said.has(key),
  );
  if (
    !gone ||
    unknown.length > 0 ||
    goal === 'explain' ||
    /[〇零一二三四五六七八九十百千万]{2}/.test(target.prose)
  )
    return undefined;
  return suspect('entities', 'number-missing', `The translation lacks the number ${gone.written}.`);
});
