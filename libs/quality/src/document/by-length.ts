import type { Unit } from '#contracts';
import { fit } from '../alignment/fit.js';
import { bestPath } from '../alignment/search.js';
import { describeLanguage } from '../languages/language.js';
import { lengthModel } from '../languages/lengths.js';
import { measure } from '../text/side.js';
import type { Group } from './group.js';

/** Costs are log odds against a move. */
const MOVES = [
  { sources: 1, targets: 1, cost: 0 },
  { sources: 2, targets: 1, cost: 3 },
  { sources: 1, targets: 2, cost: 3 },
  { sources: 2, targets: 2, cost: 5 },
  { sources: 3, targets: 1, cost: 6 },
  { sources: 1, targets: 3, cost: 6 },
  { sources: 1, targets: 0, cost: 5 },
  { sources: 0, targets: 1, cost: 5 },
];
/** Omissions come in runs, such as a chapter, so a gap is cheap to continue. */
const LONGER_GAP_COST = 0.3;
const OTHER_KIND_COST = 2;
const WORST_FIT = -8;

/** Groups units in reading order by their kinds, lengths, names, numbers and punctuation. */
export function groupByLength(
  sources: readonly Unit[],
  targets: readonly Unit[],
  from: string,
  to: string,
): Group[] {
  const [own, other] = [describeLanguage(from), describeLanguage(to)];
  const sourceSides = sources.map(({ text }) => measure(text, own, other));
  const targetSides = targets.map(({ text }) => measure(text, other, own));
  const lengths = lengthModel(from, to);
  const steps = bestPath({
    sources: sources.length,
    targets: targets.length,
    moves: MOVES,
    margin: 40,
    width: 12,
    score(move, source, target, previous) {
      if (move.sources === 0 || move.targets === 0) return move === previous ? -LONGER_GAP_COST : -move.cost;
      const odds = fit(
        sourceSides.slice(source, source + move.sources),
        targetSides.slice(target, target + move.targets),
        lengths,
      );
      const kindCost = sources[source]?.kind === targets[target]?.kind ? 0 : OTHER_KIND_COST;
      return Math.max(WORST_FIT * Math.max(move.sources, move.targets), odds) - move.cost - kindCost;
    },
  });
  return steps.map(({ move, source, target }) => ({
    sources: sources.slice(source, source + move.sources),
    targets: targets.slice(target, target + move.targets),
  }));
}
