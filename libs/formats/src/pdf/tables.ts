import { groupBy } from '#contracts';
import { LOWER_CASE_START } from './characters.js';
import { drawnInTurn } from './channels.js';
import { boxAround, gapsBetween, widthOf, type Box, type Gap } from './geometry.js';
import { linesOf, listMarkerOf, textOf, textShare, WIDE_GAP } from './lines.js';
import type { Line, Page, Phrase, Table } from './page.js';
import { median, share, splitBefore } from './sequences.js';

const isMarker = ({ spans }: Phrase) => listMarkerOf(textOf(spans)) === textOf(spans);
const isNumber = ({ spans }: Phrase) => /^[^\p{L}]*\d[^\p{L}]*$/u.test(textOf(spans).slice(0, 30));

/** The gaps of a line that could part cells. The one after a list marker cannot. */
function cellGaps(line: Line): Gap[] {
  const [first, ...rest] = line.phrases;
  return gapsBetween(first && isMarker(first) ? rest : line.phrases, WIDE_GAP * line.size);
}

/** What is left of each gap once a line has passed through it. */
function narrow(gaps: readonly Gap[], line: Line): Gap[] {
  return gaps.flatMap((gap) => {
    const within = line.phrases.filter((phrase) => phrase.right > gap.left && phrase.left < gap.right);
    const walls = [
      { left: -Infinity, right: gap.left },
      { left: gap.right, right: Infinity },
    ];
    return gapsBetween([...within, ...walls], WIDE_GAP * line.size)
      .sort((a, b) => b.right - b.left - (a.right - a.left))
      .slice(0, 1);
  });
}

function isRuled(rules: readonly Box[], above: Line, below: Line): boolean {
  const { left, right } = boxAround([above, below]);
  // A line just under a baseline underlines.
  return rules.some(
    (rule) => rule.top > above.bottom + 0.3 && rule.top < below.top && rule.left < right && rule.right > left,
  );
}

/** The index after the last line that keeps to the columns of the line at `start`. */
function endOfTable(lines: readonly Line[], start: number, rules: readonly Box[]): number {
  let gaps = cellGaps(lines[start] as Line);
  let end = start + 1;
  for (let index = end; index < lines.length && gaps.length > 0; index++) {
    const [previous, line] = [lines[index - 1] as Line, lines[index] as Line];
    const left = narrow(gaps, line);
    const own = cellGaps(line);
    const space = (line.top - previous.bottom) / line.size;
    if (left.length < 0.6 * gaps.length || space > (own.length > 0 ? 4 : 2.5)) break;
    gaps = own.length > left.length ? own : left;
    const wraps = end === index && space < 0.7 && !isRuled(rules, previous, line);
    if (own.length > 0 || wraps || line.left > (gaps[0]?.left ?? Infinity)) end = index + 1;
    else if (index - end > 3) break;
  }
  return end;
}

/** Where columns part: the gaps of the fullest rows, or those that all rows leave, whichever are more. */
function bordersOf(lines: readonly Line[]): number[] {
  const narrowest = 0.4 * median(lines.map(({ size }) => size));
  const usual = median(lines.map((line) => cellGaps(line).length));
  const gapsOf = (some: readonly Line[]) =>
    gapsBetween(
      some.flatMap((line) => line.phrases),
      narrowest,
    );
  const [all, fullest] = [
    gapsOf(lines),
    gapsOf(lines.filter((line) => cellGaps(line).length >= Math.max(1, usual))),
  ];
  const bullets = lines.flatMap((line) => line.phrases).filter((phrase) => textOf(phrase.spans) === '•');
  return (all.length >= fullest.length ? all : fullest)
    .filter((gap) => !bullets.some((bullet) => Math.abs(bullet.right - gap.left) < 1))
    .map((gap) => (gap.left + gap.right) / 2);
}

function columnOf(phrase: Phrase, borders: readonly number[]): number {
  const start = phrase.left + Math.min(widthOf(phrase) / 2, phrase.size);
  return borders.filter((border) => border < start).length;
}

/** A heading that is aligned unlike its numbers seems a column of its own, beside a column without a heading. */
function withoutStrays(borders: readonly number[], lines: readonly Line[]): number[] {
  const columns = groupBy(
    lines.flatMap((line) => line.phrases.map((phrase) => ({ line, column: columnOf(phrase, borders) }))),
    ({ column }) => column,
  );
  return borders.filter((_, index) => {
    const [left = [], right = []] = [columns.get(index), columns.get(index + 1)];
    const taken = new Set(left.map(({ line }) => line));
    const isStray = Math.min(left.length, right.length) <= 2 && Math.max(left.length, right.length) > 2;
    return !isStray || right.some(({ line }) => taken.has(line));
  });
}

/** Groups lines into rows, since a cell may wrap. */
function rowsOf(lines: readonly Line[], borders: readonly number[], rules: readonly Box[]): Line[][] {
  const ruled = lines.map((line, index) => index > 0 && isRuled(rules, lines[index - 1] as Line, line));
  const isGrid = ruled.filter(Boolean).length >= 2;
  const inTurn = drawnInTurn(lines.map((line) => line.phrases));
  const drawnByRow = inTurn.filter(Boolean).length > 1;
  return splitBefore(lines, (line, row, index) => {
    const previous = row.at(-1);
    if (!previous || ruled[index]) return true;
    if (drawnByRow && !inTurn[index]) return false;
    const columns = new Set(line.phrases.map((phrase) => columnOf(phrase, borders)));
    if (columns.size > 1 && line.phrases.some(isNumber)) return true;
    if (!columns.has(0))
      return drawnByRow && !isGrid && columns.size > 1 && line.top - previous.bottom > 0.7 * line.size;
    if (line.top - previous.bottom > 0.7 * line.size) return !isGrid || columns.size > 1;
    const runsOn = line.phrases.every((phrase) => LOWER_CASE_START.test(textOf(phrase.spans)));
    return !(columns.size <= borders.length && (runsOn || isGrid));
  });
}

function tableOf(lines: readonly Line[], page: Page): Table | undefined {
  const spans = lines.flatMap((line) => line.spans);
  const parted = lines.filter((line) => cellGaps(line).length > 0);
  if (parted.length < 2 || textShare(spans, (span) => span.role === 'math') > 0.15) return undefined;
  if (textShare(spans, (span) => span.role === 'code') > 0.9) return undefined;
  const borders = withoutStrays(bordersOf(lines), lines);
  const rows = rowsOf(lines, borders, page.rules);
  const ruled = lines.some((line, index) => index > 0 && isRuled(page.rules, lines[index - 1] as Line, line));
  if (borders.length === 0 || rows.length < (ruled || borders.length > 1 ? 2 : 3)) return undefined;
  // The loose spaces of justified text can line up by chance.
  const tight = share(parted, (line) =>
    cellGaps(line).every((gap) => gap.right - gap.left < 1.5 * line.size),
  );
  if (!ruled && tight > 0.7 && !parted.every((line) => line.phrases.some(isNumber))) return undefined;
  return {
    type: 'table',
    rows: rows.map((row) => {
      const cells = groupBy(
        row.flatMap((line) => line.phrases),
        (phrase) => columnOf(phrase, borders),
      );
      return Array.from({ length: borders.length + 1 }, (_, column) =>
        linesOf(cells.get(column) ?? [], page.frame.mirrored),
      );
    }),
  };
}

/** Parts a column's lines into tables and the runs of lines between them. */
export function findTables(lines: readonly Line[], page: Page): (Table | Line[])[] {
  const parts: (Table | Line[])[] = [];
  let taken = 0;
  for (let start = 0; start < lines.length;) {
    const end = endOfTable(lines, start, page.rules);
    const table = end - start > 1 ? tableOf(lines.slice(start, end), page) : undefined;
    if (table) {
      if (start > taken) parts.push(lines.slice(taken, start));
      parts.push(table);
      taken = end;
    }
    start = end;
  }
  if (taken < lines.length) parts.push(lines.slice(taken));
  return parts;
}
