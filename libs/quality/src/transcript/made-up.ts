import type { Column } from './align.js';
import type { Token } from './tokens.js';

export interface Span {
  start: number;
  end: number;
}

const LONGEST_LOOPED_PHRASE = 40;
const LOOP_REPEATS = 4;
/** People do say "no, no, no, no", so a loop also has to be this many tokens long. */
const LOOP_TOKENS = 8;

/** Marks all but the first round of a phrase that is repeated over and over. */
export function markLoops(tokens: Token[]): void {
  for (let period = 1; period <= LONGEST_LOOPED_PHRASE; period++) {
    const needed = Math.max(LOOP_TOKENS, LOOP_REPEATS * period) - period;
    for (let i = period, run = 0; i <= tokens.length; i++) {
      const [token, earlier] = [tokens[i], tokens[i - period]];
      if (token && token.key === earlier?.key && token.written !== earlier.written) {
        run++;
        continue;
      }
      if (run >= needed) for (const looped of tokens.slice(i - run, i)) looped.looped = true;
      run = 0;
    }
  }
}

/** Engines' times are loose, so a word has to lie this far inside a silence to count as made up. */
const SILENCE_MARGIN_MS = 300;

/** Drops the words that lie within the recording's measured silences, which come in order. */
export function withoutSilent(tokens: Token[], silences: readonly Span[]): Token[] {
  let next = 0;
  return tokens.filter(({ written: { start, end = start } }) => {
    if (start === undefined || end === undefined) return true;
    while ((silences[next]?.end ?? Infinity) < start) next++;
    const silence = silences[next];
    return !silence || start < silence.start + SILENCE_MARGIN_MS || end > silence.end - SILENCE_MARGIN_MS;
  });
}

const STRAY_TOKENS = 15;
const STRAY_PAUSE_MS = 2000;
const SURE = 0.8;

function pauseBetween(before: Column | undefined, after: Column | undefined): number {
  if (!before || !after) return Infinity;
  const [end, start] = [
    before.find((token) => token?.end !== undefined),
    after.find((token) => token?.start !== undefined),
  ];
  return (start?.start ?? NaN) - (end?.end ?? NaN);
}

/**
 * Drops the likes of "Thanks for watching": a few words between long pauses that one engine has, without being sure
 * of them, and that another engine of some standing did not hear.
 */
export function withoutStrays(columns: Column[], weights: number[]): Column[] {
  const loneEngine = (column: Column) =>
    column.filter(Boolean).length === 1 ? column.findIndex(Boolean) : -1;
  const strays = new Set<Column>();
  for (let from = 0, to = 1; from < columns.length; from = to++) {
    const engine = loneEngine(columns[from] ?? []);
    if (engine < 0) continue;
    while (loneEngine(columns[to] ?? []) === engine) to++;
    const run = columns.slice(from, to);
    const confidence =
      run.reduce((sum, column) => sum + (column[engine]?.written.confidence ?? 0), 0) / run.length;
    const isStray =
      run.length <= STRAY_TOKENS &&
      confidence < SURE &&
      weights.some((weight, other) => other !== engine && 2 * weight >= (weights[engine] ?? 0)) &&
      pauseBetween(columns[from - 1], run[0]) >= STRAY_PAUSE_MS &&
      pauseBetween(run.at(-1), columns[to]) >= STRAY_PAUSE_MS;
    if (isStray) for (const column of run) strays.add(column);
  }
  return columns.filter((column) => !strays.has(column));
}
