import { channelsOf, drawnInTurn, type Channel } from './channels.js';
import { bandsOf, boxAround, gapsBetween, widthOf, type Box, type Gap } from './geometry.js';
import { textOf, WIDE_GAP } from './lines.js';
import type { Figure, Phrase } from './page.js';
import { median, share, splitBefore, sum } from './sequences.js';

export type Piece = Phrase | Figure;
export const isPhrase = (piece: Piece): piece is Phrase => 'spans' in piece;

/** In ems. Anything narrower is a column of a table, or of list markers. */
const NARROWEST_COLUMN = 7;
/** Lines of running text that no cell of a table would hold. */
const LONG_COLUMN = 15;
const MAX_DEPTH = 24;

/** The text that stands against a channel on one side, up to the next channel. */
function sideOf(pieces: readonly Piece[], channel: Gap, side: 'left' | 'right', em: number) {
  const isLeft = side === 'left';
  const all = pieces
    .filter(isPhrase)
    .filter((phrase) => (isLeft ? phrase.left < channel.left : phrase.left >= channel.left));
  const gaps = gapsBetween(all, WIDE_GAP * em);
  const next = isLeft ? gaps.at(-1) : gaps.find((gap) => gap.left - channel.right > 3 * em);
  const phrases = all.filter(
    (phrase) => !next || (isLeft ? phrase.left > next.left : phrase.left < next.left),
  );
  const lines = bandsOf(phrases).map((line) => ({ ...boxAround(line), count: line.length }));
  const width = widthOf(boxAround(lines));
  const unended = lines.length > 1 ? lines.slice(0, -1) : lines;
  const filled = share(unended, (line) => widthOf(line) > 0.75 * width && line.count <= 2);
  const worded = share(phrases, (phrase) => /\p{L}{2}/u.test(textOf(phrase.spans)));
  const wide = width >= NARROWEST_COLUMN * em && worded > 0.4;
  return { lines: lines.length, wide, prose: wide && width > 1.6 * NARROWEST_COLUMN * em && filled > 0.6 };
}

/** `lines` counts the taller side, and is 0 where one side is empty. */
function sidesOf(bands: readonly Piece[][], channel: Gap, em: number) {
  const pieces = bands.flat();
  const [left, right] = [sideOf(pieces, channel, 'left', em), sideOf(pieces, channel, 'right', em)];
  const lines = left.lines > 0 && right.lines > 0 ? Math.max(left.lines, right.lines) : 0;
  return { bands, left, right, lines, prose: left.prose && right.prose };
}

/** A head that was drawn last would hide the order in which all below it was drawn. */
function withoutLateHead(bands: readonly Piece[][]): readonly Piece[][] {
  const [head = [], ...rest] = bands.map((band) => band.filter(isPhrase).map(({ order }) => order));
  const latest = rest.flat().reduce((most, order) => Math.max(most, order), 0);
  return head.length < 4 && head.every((order) => order > latest) ? bands.slice(1) : bands;
}

/**
 * The bands of a channel that are columns to be read one after the other, rather than rows of a table.
 * Running text fills its lines; failing that, a column is drawn whole before the next, and a table row by row.
 */
function columnBands(
  bands: readonly Piece[][],
  channel: Channel,
  rules: readonly Box[],
  em: number,
): readonly Piece[][] | undefined {
  const all = withoutLateHead(bands.slice(channel.from, channel.to));
  const inTurn = drawnInTurn(all.map((band) => band.filter(isPhrase)));
  const parts = splitBefore(all, (_band, _run, index) => inTurn[index] === true)
    .map((part) => sidesOf(part, channel, em))
    .filter(({ lines }) => lines > 0);
  const [tallest] = parts.toSorted((a, b) => b.lines - a.lines);
  if (!tallest) return undefined;

  const { top, bottom } = boxAround(parts.flatMap((part) => part.bands.flat()));
  const middle = (channel.left + channel.right) / 2;
  const isRuled = (from: number, to: number) =>
    rules.some(
      (rule) => rule.left < channel.right + 1 && rule.right > middle && rule.top > from && rule.top < to,
    );
  const { left, right, lines } = tallest;
  const end = boxAround(all.flat()).bottom;
  const isRuledRow = lines < LONG_COLUMN && isRuled(top - em, top) && isRuled(bottom, end + 1.5 * em);
  if (isRuledRow) return undefined;
  const ruled = isRuled(top, bottom);
  const fewestLines = ruled && parts.length > 1 ? LONG_COLUMN : parts.length > 2 ? 8 : 2;
  const bothProse = tallest.prose && lines >= fewestLines;
  const drawnWhole =
    left.wide && right.wide && !ruled && lines >= 3 && lines > 0.7 * sum(parts, (part) => part.lines);
  const besideProse =
    (left.prose && left.lines >= LONG_COLUMN) || (right.prose && right.lines >= LONG_COLUMN && left.wide);
  if (bothProse || drawnWhole || besideProse) return tallest.bands;

  // Some programs draw columns line by line across the page.
  const whole = sidesOf(all, channel, em);
  const abreast = Math.min(whole.left.lines, whole.right.lines) >= Math.max(8, 0.6 * whole.lines);
  return !ruled && lines <= 2 && whole.prose && abreast ? all : undefined;
}

/** Cuts a page into regions that each read from top to bottom, and puts them in reading order. */
export function regionsOf(pieces: readonly Piece[], rules: readonly Box[], depth = 0): Piece[][] {
  if (pieces.length === 0) return [];
  const em = median(pieces.filter(isPhrase).map(({ size }) => size));
  const bands = bandsOf(pieces);
  const channels = depth < MAX_DEPTH && em > 0 ? channelsOf(bands, boxAround(pieces), WIDE_GAP * em) : [];
  for (const channel of channels) {
    const columns = columnBands(bands, channel, rules, em);
    if (!columns) continue;
    let from = bands.indexOf(columns[0] ?? []);
    let to = from + columns.length;
    // A picture has no place in the order of the text, so it stays with the column that it heads or ends.
    const isPicture = (index: number) => bands[index]?.every((piece) => !isPhrase(piece));
    while (from > channel.from && isPicture(from - 1)) from--;
    while (to < channel.to && isPicture(to)) to++;
    const beside = bands.slice(from, to).flat();
    return [
      bands.slice(0, from).flat(),
      beside.filter((piece) => piece.left < channel.left),
      beside.filter((piece) => piece.left >= channel.left),
      bands.slice(to).flat(),
    ].flatMap((part) => regionsOf(part, rules, depth + 1));
  }
  return [[...pieces]];
}
