import { plainCharacters } from './characters.js';
import type { Mark } from './drawings.js';
import { heightOf, widthOf } from './geometry.js';
import type { Span } from './page.js';

const MOST_A_PAGE = 1000;
const LONGEST_LINE = 300;

function liesOnBaseline(rule: Mark, { left, right, baseline, size }: Span): boolean {
  const isShort = widthOf(rule) > 0.2 * size && widthOf(rule) < 0.6 * size;
  return isShort && rule.left > left && rule.right < right && Math.abs(rule.bottom - baseline) < 0.06 * size;
}

function lettersBefore({ follows = [] }: Mark): string {
  const drawn = follows.map((glyph) => (typeof glyph === 'number' ? '' : glyph?.unicode)).join('');
  return plainCharacters(drawn).replaceAll(' ', '').slice(-3);
}

/**
 * TeX draws an underscore as a rule, which leaves a space in the text. Spans give no place for each letter, so the
 * space is the nearest of those that follow the letters drawn just before the rule.
 */
export function restoreUnderscores(spans: readonly Span[], marks: readonly Mark[]): void {
  const rules = marks.filter((mark) => mark.kind === 'straight' && mark.follows && heightOf(mark) < 1.5);
  for (const rule of rules.slice(0, MOST_A_PAGE)) {
    const span = spans.find((each) => liesOnBaseline(rule, each));
    if (!span || span.role === 'math' || span.text.length > LONGEST_LINE) continue;
    const { text } = span;
    const letters = lettersBefore(rule);
    const guess = ((rule.left - span.left) / widthOf(span)) * text.length;
    const [at] = Array.from(text.matchAll(/ /g), ({ index }) => index)
      .filter((index) => letters && text.slice(0, index).replaceAll(' ', '').endsWith(letters))
      .sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess));
    if (at !== undefined) span.text = `${text.slice(0, at)}_${text.slice(at + 1)}`;
  }
}
