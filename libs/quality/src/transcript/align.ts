import type { Token } from './tokens.js';

/** One place in the speech: what each engine heard there, by the engine's index. */
export type Column = (Token | undefined)[];

/** A stretch of the columns so far, and the stretch of a further engine's tokens that belongs with it. */
type Piece = [columns: Column[], tokens: Token[]];

/** So many equal tokens in a row are taken to be the same speech. */
const ANCHOR = 6;
const MAX_CELLS = 250_000;
const GAP_COST = 0.6;
/** Engines' times for one word differ by this much. Beyond it, a pairing costs more, up to a limit. */
const TIME_SLACK_MS = 100;
const COST_PER_MS = 0.003;
const MAX_TIME_COST = 0.7;
/** So that another engine's words pair with the first round of a loop. */
const LOOP_COST = 0.01;

function leadOf(column: Column): Token | undefined {
  return column.find((token) => token !== undefined);
}

function runAt(keys: string[], start: number): string | undefined {
  return start + ANCHOR <= keys.length ? keys.slice(start, start + ANCHOR).join(' ') : undefined;
}

/** The nearest run that both sides share. The search takes time in proportion to the distance that it covers. */
function nextAnchor(left: string[], right: string[], i: number, j: number): [number, number] | undefined {
  const [seenLeft, seenRight] = [new Map<string, number>(), new Map<string, number>()];
  for (; ; i++, j++) {
    const [a, b] = [runAt(left, i), runAt(right, j)];
    if (a === undefined && b === undefined) return undefined;
    if (a !== undefined && !seenLeft.has(a)) seenLeft.set(a, i);
    if (b !== undefined && !seenRight.has(b)) seenRight.set(b, j);
    const [inRight, inLeft] = [seenRight.get(a ?? ''), seenLeft.get(b ?? '')];
    if (inRight !== undefined) return [i, inRight];
    if (inLeft !== undefined) return [inLeft, j];
  }
}

function* cutAtAnchors(columns: Column[], tokens: Token[]): Generator<Piece> {
  const left = columns.map((column) => leadOf(column)?.key ?? '');
  const right = tokens.map(({ key }) => key);
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    const anchor = nextAnchor(left, right, i, j);
    const [nextI, nextJ] = anchor?.map((start) => start + ANCHOR / 2) ?? [];
    yield* cutToSize([columns.slice(i, nextI), tokens.slice(j, nextJ)]);
    [i, j] = [nextI ?? left.length, nextJ ?? right.length];
  }
}

/** Where the engines share nothing for long, halves the piece at one moment, or else in proportion. */
function* cutToSize([columns, tokens]: Piece): Generator<Piece> {
  if (columns.length * tokens.length <= MAX_CELLS || columns.length < 2) {
    yield [columns, tokens];
    return;
  }
  const i = columns.length >> 1;
  const moment = leadOf(columns[i] ?? [])?.start;
  const timed = moment !== undefined && tokens[0]?.start !== undefined;
  const j = timed ? tokens.findLastIndex(({ start = 0 }) => start < moment) + 1 : tokens.length >> 1;
  yield* cutToSize([columns.slice(0, i), tokens.slice(0, j)]);
  yield* cutToSize([columns.slice(i), tokens.slice(j)]);
}

/** From 0 to 1: how much of two words is a common beginning or ending. */
function likeness(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return (head + tail) / Math.max(a.length, b.length);
}

function pairingCost(column: Column, token: Token): number {
  let [unlike, apart] = [1, Infinity];
  for (const other of column) {
    if (!other) continue;
    unlike = Math.min(unlike, other.key === token.key ? 0 : 1 - likeness(other.key, token.key) / 2);
    if (other.start === undefined || token.start === undefined) continue;
    apart = Math.min(apart, Math.max(other.start - (token.end ?? 0), token.start - (other.end ?? 0)));
  }
  const late = apart === Infinity ? 0 : Math.max(0, apart - TIME_SLACK_MS) * COST_PER_MS;
  const looped = token.looped || column.some((other) => other?.looped);
  return unlike + Math.min(late, MAX_TIME_COST) + (looped ? LOOP_COST : 0);
}

const [PAIR, SKIP_COLUMN, NEW_COLUMN] = [0, 1, 2];

/** The cheapest way to lay the tokens into the columns, by edit distance. */
function alignPiece([columns, tokens]: Piece, engine: number): Column[] {
  const width = tokens.length + 1;
  const moves = new Uint8Array((columns.length + 1) * width).fill(NEW_COLUMN, 0, width);
  const costs = Float64Array.from({ length: width }, (_, j) => j * GAP_COST);
  columns.forEach((column, i) => {
    let diagonal = costs[0] ?? 0;
    costs[0] = diagonal + GAP_COST;
    moves[(i + 1) * width] = SKIP_COLUMN;
    tokens.forEach((token, j) => {
      const above = costs[j + 1] ?? 0;
      const [pair, skip] = [diagonal + pairingCost(column, token), above + GAP_COST];
      const best = Math.min(pair, skip, (costs[j] ?? 0) + GAP_COST);
      moves[(i + 1) * width + j + 1] = best === pair ? PAIR : best === skip ? SKIP_COLUMN : NEW_COLUMN;
      costs[j + 1] = best;
      diagonal = above;
    });
  });
  const aligned: Column[] = [];
  for (let i = columns.length, j = tokens.length; i > 0 || j > 0;) {
    const move = moves[i * width + j];
    const column =
      (move === NEW_COLUMN ? undefined : columns[--i]) ?? Array.from<undefined>({ length: engine });
    column.push(move === SKIP_COLUMN ? undefined : tokens[--j]);
    aligned.push(column);
  }
  return aligned.reverse();
}

/** Lines the engines up, each against all that came before it. The most typical engine should come first. */
export function align([first = [], ...others]: Token[][]): Column[] {
  return others.reduce<Column[]>(
    (columns, tokens, i) => [...cutAtAnchors(columns, tokens)].flatMap((piece) => alignPiece(piece, i + 1)),
    first.map((token) => [token]),
  );
}
