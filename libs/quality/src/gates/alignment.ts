import { suspect } from '#contracts';
import { fit } from '../alignment/fit.js';
import { bestPath, type Step } from '../alignment/search.js';
import { type Gate, type Passage } from './gate.js';

/** Costs are log odds against a move. `sound` moves are what a good translation does. */
const MOVES = [
  { name: 'pair', sources: 1, targets: 1, cost: 0 },
  { name: 'reflow', sources: 2, targets: 2, cost: 2 },
  { name: 'swap', sources: 2, targets: 2, cost: 4.5 },
  { name: 'merge', sources: 2, targets: 1, cost: 3 },
  { name: 'split', sources: 1, targets: 2, cost: 3 },
  { name: 'drop', sources: 1, targets: 0, cost: 6 },
  { name: 'insert', sources: 0, targets: 1, cost: 6 },
] as const;
type Move = (typeof MOVES)[number];

const FURTHEST_SHIFT = 3;
/** No pair counts against its place by more than this, so one bad translation does not pass for a shift. */
const WORST_FIT = -7;

function align({ units, lengths, tolerance }: Passage): Step<Move>[] {
  const sources = units.map((unit) => unit.source);
  const targets = units.map((unit) => unit.target);
  const fitOf = (source: number, target: number, sourceCount = 1, targetCount = 1) =>
    Math.max(
      WORST_FIT,
      fit(sources.slice(source, source + sourceCount), targets.slice(target, target + targetCount), lengths),
    );
  return bestPath<Move>({
    sources: units.length,
    targets: units.length,
    moves: MOVES,
    margin: 20,
    width: 2 * FURTHEST_SHIFT,
    score(move, source, target) {
      if (Math.abs(source + move.sources - target - move.targets) > FURTHEST_SHIFT) return -Infinity;
      const cost = move.cost * tolerance;
      if (move.sources === 0 || move.targets === 0) return -cost;
      if (move.sources === 2 && move.targets === 2 && source !== target) return -Infinity;
      if (move.name === 'swap') return fitOf(source, target + 1) + fitOf(source + 1, target) - cost;
      return fitOf(source, target, move.sources, move.targets) - cost;
    },
  });
}

/** Runs of units that the best alignment does not leave in their places, as [first, end). */
function shiftedRuns(steps: readonly Step<Move>[]): [number, number][] {
  const runs: [number, number][] = [];
  let first: number | undefined;
  for (const { move, source, target } of steps) {
    if (move.name === 'swap') runs.push([source, source + 2]);
    const end = source + move.sources;
    if (end !== target + move.targets) first ??= source;
    else if (first !== undefined) {
      if (end - first > 3) runs.push([first, end]);
      first = undefined;
    }
  }
  return runs;
}

/** Finds units that carry a neighbour's translation, as when a model merges two lines and splits a later one. */
export const alignment: Gate = (passage) => {
  const shifted = passage.units.map(() => false);
  if (passage.units.length > 1 && passage.goal !== 'explain') {
    // Where a shift begins and ends is the least certain part, so each run is widened by a unit.
    for (const [first, end] of shiftedRuns(align(passage)))
      shifted.fill(true, Math.max(0, first - 1), end + 1);
  }
  const message =
    "The translations here are shifted against their sources; translate this unit's own text and no more.";
  return shifted.map((isShifted) => (isShifted ? suspect('meaning', 'misaligned', message) : undefined));
};
