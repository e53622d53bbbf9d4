import { bandsOf, boxAround, gapsBetween, widthOf, type Box, type Gap } from './geometry.js';
import { textOf, WIDE_GAP } from './lines.js';
import type { Figure, Phrase } from './page.js';
import { median, share, splitBefore, sum } from './sequences.js';

export type Piece = Phrase | Figure;
export const isPhrase = (piece: Piece): piece is Phrase => 'spans' in piece;

/** In ems. Anything narrower is a column of a table, or of list markers. */
const NARROWEST_COLUMN = 7;
/** Bound the work on a page that is all gaps. */
const MAX_CHANNELS = 12;
const MAX_DEPTH = 24;

/** White space that runs down through the bands from `from` up to `to`. */
interface Channel extends Gap {
  from: number;
  to: number;
}

/** The longest first. */
function channelsOf(bands: readonly Piece[][], bounds: Box, narrowest: number): Channel[] {
  const walls = [
    { left: -Infinity, right: bounds.left },
    { left: bounds.right, right: Infinity },
  ];
  const closed: Channel[] = [];
  let open: Channel[] = [];
  bands.forEach((band, index) => {
    const next: Channel[] = [];
    const lasting = new Set<Channel>();
    for (const gap of gapsBetween([...band, ...walls], narrowest)) {
      const narrowed = [...open, { ...gap, from: index, to: index }].flatMap((channel) => {
        const [left, right] = [Math.max(gap.left, channel.left), Math.min(gap.right, channel.right)];
        if (right - left < narrowest) return [];
        if (left > bounds.left && right < bounds.right) lasting.add(channel);
        return [{ left, right, from: channel.from, to: index + 1 }];
      });
      // Of channels that overlap, the oldest goes on.
      const kept: Channel[] = [];
      for (const channel of narrowed.sort((a, b) => a.from - b.from))
        if (
          !kept.some((other) => other.left < channel.right && channel.left < other.right) ||
          (kept.length < 3 &&
            kept.every((other) => other.left !== channel.left || other.right !== channel.right))
        )
          kept.push(channel);
      next.push(...kept);
    }
    for (const channel of open) if (!lasting.has(channel)) closed.push(channel);
    open = next;
  });
  const pieces = [0];
  for (const band of bands) pieces.push((pieces.at(-1) ?? 0) + band.length);
  const reach = ({ from, to }: Channel) => (pieces[to] ?? 0) - (pieces[from] ?? 0);
  return [...closed, ...open]
    .filter((channel) => channel.left > bounds.left && channel.right < bounds.right && reach(channel) > 3)
    .sort((a, b) => reach(b) - reach(a))
    .slice(0, MAX_CHANNELS);
}

/** For each group, whether all that lies before it was drawn before it and all the rest. */
export function drawnInTurn(groups: readonly (readonly Phrase[])[]): boolean[] {
  const earliest: number[] = [];
  for (let index = groups.length - 1; index >= 0; index--)
    earliest[index] = (groups[index] ?? []).reduce(
      (least, { order }) => Math.min(least, order),
      earliest[index + 1] ?? Infinity,
    );
  let latest = -1;
  return groups.map((group, index) => {
    const inTurn = latest < (earliest[index] ?? 0);
    for (const { order } of group) latest = Math.max(latest, order);
    return inTurn;
  });
}

/** The text that stands against a channel on one side, up to the next channel. */
function sideOf(pieces: readonly Piece[], channel: Gap, side: 'left' | 'right', em: number) {
  const all = pieces.filter(isPhrase).filter((phrase) => phrase.left < channel.left === (side === 'left'));
  const gaps = gapsBetween(all, WIDE_GAP * em).filter(
    (gap) => side === 'left' || gap.left - channel.right > 3 * em,
  );
  const beyond = side === 'left' ? gaps.at(-1) : gaps[0];
  const phrases = beyond ? all.filter((phrase) => phrase.left > beyond.left === (side === 'left')) : all;
  const rows = bandsOf(phrases).map((row) => ({ ...boxAround(row), count: row.length }));
  const width = widthOf(boxAround(rows));
  const filled = share(
    rows.length > 1 ? rows.slice(0, -1) : rows,
    (row) => widthOf(row) > 0.75 * width && row.count <= 2,
  );
  const worded = share(phrases, (phrase) => /\p{L}{2}/u.test(textOf(phrase.spans)));
  const wide = width >= NARROWEST_COLUMN * em && worded > 0.4;
  return { rows: rows.length, wide, prose: wide && width > 11 * em && filled > 0.6 };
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
): Piece[][] | undefined {
  const sidesOf = (run: readonly Piece[][]) => {
    const [left, right] = [sideOf(run.flat(), channel, 'left', em), sideOf(run.flat(), channel, 'right', em)];
    return {
      run,
      left,
      right,
      rows: Math.min(left.rows, right.rows) > 0 ? Math.max(left.rows, right.rows) : 0,
    };
  };
  const all = bands.slice(channel.from, channel.to);
  // A head that was drawn last says nothing of the order of what stands below it.
  const orders = (band: readonly Piece[] = []) => band.filter(isPhrase).map(({ order }) => order);
  const latest = orders(all.slice(1).flat()).reduce((most, order) => Math.max(most, order), 0);
  if (orders(all[0]).length < 4 && orders(all[0]).every((order) => order > latest) && all.length > 1)
    all.shift();
  const inTurn = drawnInTurn(all.map((band) => band.filter(isPhrase)));
  const parts = splitBefore(all, (_band, _run, index) => inTurn[index] === true)
    .map(sidesOf)
    .filter(({ rows }) => rows > 0);
  const [tallest] = parts.toSorted((a, b) => b.rows - a.rows);
  if (!tallest) return undefined;

  const { top, bottom } = boxAround(parts.flatMap(({ run }) => run.flat()));
  const crossing = rules.filter(
    (rule) =>
      rule.left < channel.right &&
      rule.right > channel.left + (channel.right - channel.left) / 2 &&
      rule.top > top &&
      rule.top < bottom,
  );
  const ruled = crossing.length > 0 && parts.length > 1;
  const { left, right, rows } = tallest;
  if (left.prose && right.prose && rows >= (ruled ? 15 : parts.length > 2 ? 8 : 2)) return [...tallest.run];
  if (
    left.wide &&
    right.wide &&
    crossing.length === 0 &&
    rows >= 3 &&
    rows > 0.7 * sum(parts, (part) => part.rows)
  )
    return [...tallest.run];
  if (
    (left.prose && left.rows >= 15) ||
    (right.prose &&
      right.rows >= 15 &&
      !ruled &&
      widthOf(boxAround(tallest.run.flat().filter((piece) => piece.left < channel.left))) > 5 * em)
  )
    return [...tallest.run];
  // Some programs draw columns line by line across the page.
  const whole = sidesOf(all);
  return whole.left.prose && whole.right.prose && whole.rows >= 8 && rows <= 2 && crossing.length < 2
    ? all
    : undefined;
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
