import { BULLET, ENUMERATOR, RIGHT_TO_LEFT, UNSPACED } from './characters.js';
import { boxAround, heightOf, intersection, isNear } from './geometry.js';
import type { Line, Phrase, Span } from './page.js';
import { commonest, splitBefore, sum } from './sequences.js';
import { ASCENT, DESCENT } from './text-layer.js';

/** In ems. A wider gap may part two columns or cells. */
export const WIDE_GAP = 0.7;
const WORD_GAP = 0.16;

export const lengthOf = ({ text }: { text: string }): number => text.length;

export function textOf(spans: readonly Span[]): string {
  return spans.map((span, index) => (index > 0 && span.spaced ? ' ' : '') + span.text).join('');
}

export function sizeOf(spans: readonly Span[]): number {
  return commonest(spans, ({ size }) => Math.round(size * 10) / 10, lengthOf) ?? 10;
}

/** The share of the characters that pass a test. */
export function textShare(spans: readonly Span[], test: (span: Span) => boolean): number {
  return sum(spans.filter(test), lengthOf) / (sum(spans, lengthOf) || 1);
}

/** The size and baseline of the main text, leaving aside what is raised or lowered. */
function measure(spans: readonly Span[]): { size: number; baseline: number } {
  const usual = sizeOf(spans);
  const largest = spans.reduce((most, span) => Math.max(most, span.size), 0);
  const size = largest < 1.7 * usual && sum(spans, lengthOf) < 20 ? largest : usual;
  const main = spans.filter((span) => Math.abs(span.size - size) < 0.2);
  return { size, baseline: commonest(main, ({ baseline }) => baseline, lengthOf) ?? 0 };
}

const gapBetween = (a: Span, b: Span): number => Math.max(b.left - a.right, a.left - b.right);

/** Shrinks a drop cap into the line that it starts. */
function seatDropCap(cap: Span, next: Span): void {
  const beside =
    next.left > cap.left && isNear(cap, next, next.size) && next.baseline < cap.baseline - next.size / 2;
  if (!beside || cap.size < 1.8 * next.size || !/^\p{P}?\p{Lu}$/u.test(cap.text)) return;
  const { top, bottom, baseline, size, font, bold, italic } = next;
  Object.assign(cap, { top, bottom, baseline, size, font, bold, italic, right: next.left });
  next.spaced = false;
}

function runsOn(previous: Span, span: Span, mirrored: boolean): boolean {
  const size = Math.max(previous.size, span.size);
  if (previous.sideways || span.sideways)
    return previous.sideways === span.sideways && isNear(previous, span, size / 3);
  if (Math.abs(span.baseline - previous.baseline) > 0.7 * size) return false;
  if (!mirrored && span.right < previous.left - size / 2) return false;
  return gapBetween(previous, span) < WIDE_GAP * size;
}

/** Spans must come in the order in which they were drawn. */
export function phrasesOf(spans: readonly Span[], mirrored: boolean): Phrase[] {
  const runs = splitBefore(spans, (span, run) => {
    const previous = run.at(-1);
    if (!previous) return true;
    seatDropCap(previous, span);
    return !runsOn(previous, span, mirrored);
  });
  return runs.map((run, order) => {
    const { size, baseline } = measure(run);
    const height = run[0]?.sideways
      ? {}
      : { top: baseline - ASCENT * size, bottom: baseline + DESCENT * size };
    return { ...boxAround(run), ...height, spans: run, size, baseline, order };
  });
}

/** Puts runs of the other direction, which stand backwards in a line read by position, in their own order. */
function inLogicalOrder(spans: readonly Span[], mirrored: boolean): Span[] {
  const isRightToLeft = (span: Span) => RIGHT_TO_LEFT.test(span.text);
  if (!mirrored && !spans.some(isRightToLeft)) return [...spans];
  const isForeign = (span: Span) =>
    mirrored ? !isRightToLeft(span) && /[\p{L}\d]/u.test(span.text) : isRightToLeft(span);
  const placed = spans.toSorted((a, b) => a.left + a.right - b.left - b.right);
  const isNative = (span: Span) => !isForeign(span) && /\p{L}/u.test(span.text);
  return splitBefore(placed, (span, [first]) => !first || !isForeign(first) || isNative(span)).flatMap(
    (run) => {
      const end = run.findLastIndex(isForeign) + 1;
      return [...run.slice(0, end).reverse(), ...run.slice(end)];
    },
  );
}

function settleSpaces(spans: readonly Span[]): void {
  spans.forEach((span, index) => {
    const previous = spans[index - 1];
    if (!previous) return;
    const gap = gapBetween(previous, span) / Math.max(span.size, previous.size);
    const edges = [previous.text.slice(-1), span.text.charAt(0)];
    if (edges.some((edge) => UNSPACED.test(edge)))
      span.spaced = gap > (edges.every((edge) => UNSPACED.test(edge)) ? 0.5 : 0.22);
    else if (edges.every((edge) => /[\d.,]/.test(edge)) && gap > 0.01) span.spaced = gap > WORD_GAP;
    else if (/[,.;)]/.test(span.text.charAt(0)) && gap < 0.2) span.spaced = false;
    // Right-to-left text may be drawn from either end, so a drawn space says nothing of which side it is on.
    else span.spaced = gap > WORD_GAP || (span.spaced && !RIGHT_TO_LEFT.test(edges.join('')));
  });
}

/** One line from phrases that stand side by side. */
export function lineOf(unsorted: readonly Phrase[], mirrored: boolean): Line {
  const phrases = unsorted.toSorted((a, b) => a.left - b.left);
  const spans = inLogicalOrder(
    phrases.flatMap((phrase) => phrase.spans),
    mirrored,
  );
  const { size, baseline } = measure(spans);
  settleSpaces(spans);
  for (const span of spans) {
    const rise = span.size < 0.9 * size && !span.sideways ? (baseline - span.baseline) / size : 0;
    span.script = rise > 0.18 ? 'raised' : rise < -0.1 ? 'lowered' : undefined;
  }
  return { ...boxAround(phrases), spans, phrases, size, baseline, text: textOf(spans) };
}

/** The lines of one column or cell, from the top. */
export function linesOf(phrases: readonly Phrase[], mirrored: boolean): Line[] {
  let anchor: Phrase | undefined;
  const rows = splitBefore(
    phrases.toSorted((a, b) => a.baseline - b.baseline),
    (phrase) => {
      const level =
        anchor &&
        heightOf(intersection(anchor, phrase)) > 0.35 * Math.min(heightOf(anchor), heightOf(phrase));
      if (!level || phrase.size > (anchor?.size ?? 0)) anchor = phrase;
      return !level;
    },
  );
  return rows.map((row) => lineOf(row, mirrored));
}

export function listMarkerOf(text: string): string | undefined {
  return (BULLET.exec(text) ?? ENUMERATOR.exec(text))?.[0];
}

/** Takes characters off the start of a line. */
export function dropStart(line: Line, count: number): void {
  let left = count;
  line.spans.forEach((span, index) => {
    if (left > 0 && index > 0 && span.spaced) left--;
    const length = span.text.length;
    span.text = span.text.slice(Math.max(0, left));
    left -= length;
  });
  line.spans = line.spans.filter((span) => span.text);
  line.text = textOf(line.spans);
}
