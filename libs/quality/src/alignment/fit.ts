import type { LengthModel } from '../languages/lengths.js';
import { isFinished } from '../text/sentences.js';
import type { Side } from '../text/side.js';
import type { AnchorKind, Anchors } from './anchors.js';
import { deviation, spreadAt } from './length-fit.js';

/** All weights are log odds: how much likelier a sign is in a translation than in a neighbouring unit. */
const ANCHOR: Record<AnchorKind, { found: number; missing: number }> = {
  number: { found: 1.5, missing: -1.3 },
  name: { found: 1.2, missing: -0.8 },
  borrowed: { found: 1.5, missing: -1.3 },
  word: { found: 0.7, missing: -0.04 },
  mark: { found: 0.5, missing: -1 },
};
/** Consonants alone often agree by chance. */
const BY_SOUND = { name: 0.7, word: 0.12 };
/** The spread of log size ratios between units that have nothing to do with each other. */
const UNRELATED_SPREAD = 0.65;

function lengthOdds(source: number, target: number, model: LengthModel): number {
  const spread = spreadAt(source, model);
  const z = deviation(source, target, model);
  // Student's t, since free translations give the ratio long tails.
  const related = -3.5 * Math.log(1 + (z * z) / 6) - Math.log(spread);
  const unrelated = -Math.min(1, ((z * spread) / UNRELATED_SPREAD) ** 2 / 2) - Math.log(UNRELATED_SPREAD);
  return related - unrelated;
}

function oneWayOdds(own: readonly Anchors[], other: readonly Anchors[]): number {
  let odds = 0;
  for (const anchors of own) {
    for (const [key, kind] of anchors) {
      const { found, missing } = ANCHOR[kind];
      if (!other.some((others) => others.has(key))) odds += missing;
      else odds += typeof key === 'number' && key < 0 ? BY_SOUND[kind === 'name' ? 'name' : 'word'] : found;
    }
  }
  return odds;
}

function edgeOdds(sources: readonly Side[], targets: readonly Side[]): number {
  const [opens, targetOpens] = [sources[0]?.capital, targets[0]?.capital];
  const [ends = 'open', targetEnds = 'open'] = [sources.at(-1)?.ending, targets.at(-1)?.ending];
  const opening =
    opens === undefined || targetOpens === undefined ? 0 : opens !== targetOpens ? -1.5 : opens ? 0.2 : 0.7;
  return opening + (ends === targetEnds ? 0.5 : isFinished(ends) === isFinished(targetEnds) ? -0.5 : -1.3);
}

function anchorOdds(
  sources: readonly Side[],
  targets: readonly Side[],
  anchorsOf: (side: Side) => Anchors,
): number {
  const [own, other] = [sources.map(anchorsOf), targets.map(anchorsOf)];
  return oneWayOdds(own, other) + oneWayOdds(other, own);
}

const sizeOf = (sides: readonly Side[]) => sides.reduce((sum, side) => sum + side.size, 0);

/** The part of `fit` that needs no look at the words: length, numbers and punctuation. */
export function shapeFit(sources: readonly Side[], targets: readonly Side[], model: LengthModel): number {
  return (
    lengthOdds(sizeOf(sources), sizeOf(targets), model) +
    edgeOdds(sources, targets) +
    anchorOdds(sources, targets, (side) => side.signs)
  );
}

/** The log odds that some consecutive targets translate some consecutive sources, and not their neighbours. */
export function fit(sources: readonly Side[], targets: readonly Side[], model: LengthModel): number {
  return shapeFit(sources, targets, model) + anchorOdds(sources, targets, (side) => side.anchors());
}
