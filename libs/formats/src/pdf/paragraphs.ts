import { BULLET, LOWER_CASE_START, SENTENCE_END, UNSPACED } from './characters.js';
import { CAPTION } from './figures.js';
import { boxAround, widthOf, type Box } from './geometry.js';
import { lengthOf, listMarkerOf } from './lines.js';
import type { Line, Page, Paragraph } from './page.js';
import { commonest, median, share, splitBefore } from './sequences.js';

export const BROKEN_WORD = /[\p{L}\p{M}][-‐\u00ad]$/u;

export const isSameSize = (a: number, b: number): boolean => Math.abs(a - b) < 0.07 * Math.max(a, b);
export const isBold = ({ spans }: Line): boolean =>
  spans.some((span) => span.bold) &&
  spans.every((span) => span.bold || span.role !== 'prose' || !/\p{L}/u.test(span.text));
export const isCode = ({ spans }: Line): boolean => spans.every((span) => span.role === 'code');
export const fontOf = ({ spans }: Pick<Line, 'spans'>): string =>
  commonest(spans, ({ font }) => font, lengthOf) ?? '';

/** Whether a line ends a sentence, a note's mark aside. */
export function endsSentence({ spans }: Line): boolean {
  const last = spans.findLastIndex((span) => !span.script);
  return SENTENCE_END.test(
    spans
      .slice(Math.max(0, last - 2), last + 1)
      .map((span) => span.text)
      .join(''),
  );
}

/** Whether the first word of `next` would have fitted on `line`, so that the break between them is meant. */
function endsShort(line: Line, next: Line, margin: number): boolean {
  const word = UNSPACED.test(next.text.charAt(0)) ? 2 : (/^\S*/.exec(next.text)?.[0].length ?? 0);
  return margin - line.right > (widthOf(next) / next.text.length) * (word + 1) * 1.2 + line.size / 2;
}

/** Lines of one size at the usual distance from each other. */
function stacksOf(lines: readonly Line[], column: Box, leading: number): Line[][] {
  const pitch = (index: number) => {
    const [above, line] = [lines[index - 1], lines[index]];
    return above && line && isSameSize(above.size, line.size)
      ? (line.baseline - above.baseline) / line.size
      : Infinity;
  };
  return splitBefore(lines, (line, stack, index) => {
    const previous = stack.at(-1);
    const own = pitch(index);
    if (!previous || own === Infinity) return true;
    const ended = endsSentence(previous);
    if (ended && isCode(previous) !== isCode(line)) return true;
    // In the middle of a sentence, a wide space is only loose setting.
    const caseless = /^\p{Lo}/u.test(line.text) && !endsShort(previous, line, column.right);
    const wraps = !ended && (caseless || LOWER_CASE_START.test(line.text)) && !listMarkerOf(line.text);
    if (wraps && own < 2.6 && previous.text.length > 30) return false;
    const nearest = Math.max(1, Math.min(pitch(index - 1), pitch(index + 1)));
    return own > 1.2 * Math.max(leading, 1.15) || (own > 1.25 * nearest && line.size < 1.1 * previous.size);
  });
}

function isVerse(stack: readonly Line[], column: Box): boolean {
  const runOn = stack.slice(1).flatMap((line, index) => {
    const above = stack[index] as Line;
    return endsSentence(above) ? [] : [{ above, line }];
  });
  return (
    runOn.length >= 2 &&
    stack.every((line) => line.text.length < 70) &&
    runOn.every(({ line }) => /^\p{P}?\p{Lu}/u.test(line.text)) &&
    share(runOn, ({ above, line }) => endsShort(above, line, column.right)) >= 0.5
  );
}

type Seam = 'paragraph' | 'line' | 'none';

/** What parts a line from the run of lines above it. The surest signs come first. */
function seamBefore(line: Line, run: readonly Line[], margin: number, verse: boolean): Seam {
  const previous = run.at(-1);
  if (!previous || BULLET.test(line.text)) return 'paragraph';
  if (isCode(previous) && isCode(line)) return 'line';
  const [ended, short] = [endsSentence(previous), endsShort(previous, line, margin)];
  const shift = (line.left - previous.left) / line.size;
  const fill = widthOf(previous) / (margin - previous.left);

  const marked = listMarkerOf(line.text) !== undefined || line.spans[0]?.script === 'raised';
  const endsItem = ended || short || shift < -0.5 || /[;,]( \p{L}{1,3})?$/u.test(previous.text);
  if (marked && endsItem) return 'paragraph';
  if (BROKEN_WORD.test(previous.text)) return 'none';
  const endsIndexEntry = short && /, \d+(?:–\d+)?$/.test(previous.text);
  if (endsIndexEntry) return 'line';
  if (!ended && fill > 0.4 && LOWER_CASE_START.test(line.text)) return 'none';

  const followsHeading = run.length < 4 && run.every(isBold) && !line.spans[0]?.bold;
  if (isBold(previous) !== isBold(line) && (short || ended || followsHeading)) return 'paragraph';
  if (short && CAPTION.test(line.text)) return 'paragraph';
  if (verse) return 'line';

  const offCentre = Math.abs(line.left + line.right - previous.left - previous.right);
  const centred = offCentre < line.size && Math.abs(shift) > 0.3;
  const flush = Math.abs(shift) < 0.5;
  if (!ended && (centred || (flush && fill > 0.8))) return 'none';
  if (short) return !ended && flush && fontOf(previous) === fontOf(line) ? 'line' : 'paragraph';
  // The second line may stand either way from the first; a later line that moves starts anew.
  return run.length > 1 && !flush && (ended || shift < 0) ? 'paragraph' : 'none';
}

/** The right margin near each line, which moves in beside a picture or in a quotation. */
function marginAt(stack: readonly Line[], index: number, column: Box): number {
  const near = stack.slice(Math.max(0, index - 4), index + 3);
  const { right } = boxAround(near);
  const flush = near.filter((line) => right - line.right < 1.5 * line.size && line.text.length > 25).length;
  return flush >= 2 || (near[0]?.size ?? 0) > 14 ? right : column.right;
}

/** `leading` is the document's usual distance between lines, in ems. */
export function paragraphsOf(lines: readonly Line[], column: Box, page: Page, leading: number): Paragraph[] {
  return stacksOf(lines, column, leading).flatMap((stack) => {
    const verse = isVerse(stack, column);
    const breaks = new Set<Line>();
    const runs = splitBefore(stack, (line, run, index) => {
      const seam = seamBefore(line, run, marginAt(stack, index, column), verse);
      if (seam === 'line') breaks.add(line);
      return seam === 'paragraph';
    });
    const edge = stack.length > 1 ? median(stack.slice(1).map(({ left }) => left)) : column.left;
    return runs.map((run): Paragraph => {
      const [first, last] = [run[0] as Line, run.at(-1) as Line];
      const margin = run.length > 2 ? boxAround(run).right : column.right;
      const full = !verse && last.right > margin - Math.max(2 * last.size, 0.3 * widthOf(column));
      const indented = first.left - (run[1]?.left ?? edge) > 0.6 * first.size;
      return { type: 'paragraph', page, lines: run, breaks, full, indented };
    });
  });
}

/** The usual distance between the baselines of running text, in ems. */
export function leadingOf(columns: readonly (readonly Line[])[]): number {
  const pitches = columns.flatMap((lines) =>
    lines.slice(1).flatMap((line, index) => {
      const above = lines[index] as Line;
      const runsOn =
        isSameSize(above.size, line.size) && !endsSentence(above) && widthOf(above) > 14 * line.size;
      return runsOn ? [(line.baseline - above.baseline) / line.size] : [];
    }),
  );
  return pitches.length > 0
    ? Math.min(2.5, pitches.sort((a, b) => a - b)[Math.floor(pitches.length / 3)] ?? 0)
    : 1.2;
}
