import { plainText, printInline, type Document, type Unit } from '#contracts';
import type { Pair } from '../checker.js';
import { groupByLength } from './by-length.js';
import { groupByTime } from './by-time.js';
import type { Group } from './group.js';

/** `structure`: the two files have the same units, one for one. */
export type PairingMethod = 'time' | 'structure' | 'length';

/** Texts have no placeholders, since two files number theirs apart. One side's ids are empty where it has no counterpart. */
export interface DocumentPair extends Pair {
  sourceIds: string[];
  targetIds: string[];
}

export interface Pairing {
  method: PairingMethod;
  pairs: DocumentPair[];
}

/** Files whose cues meet less often than this are timed to different cuts of the film. */
const LEAST_MET_BY_TIME = 0.55;

const isTimed = (units: readonly Unit[]) =>
  units.length > 0 && units.every(({ start }) => start !== undefined);

/** Cues overlap by chance whatever the offset, so the groups must also begin together. */
function sharesClock(groups: readonly Group[], fewerCues: number): boolean {
  const met = groups.filter(({ sources, targets }) => sources.length > 0 && targets.length > 0);
  const together = met.filter(
    ({ sources, targets }) => Math.abs((sources[0]?.start ?? 0) - (targets[0]?.start ?? 0)) <= 800,
  );
  return together.length >= LEAST_MET_BY_TIME * fewerCues;
}

function group(source: Document, target: Document): [PairingMethod, Group[]] {
  const [sources, targets] = [source.units, target.units];
  if (isTimed(sources) && isTimed(targets)) {
    const groups = groupByTime(sources, targets);
    if (sharesClock(groups, Math.min(sources.length, targets.length))) return ['time', groups];
  }
  if (
    sources.length === targets.length &&
    sources.every(({ kind }, index) => kind === targets[index]?.kind)
  ) {
    return [
      'structure',
      sources.map((unit, index) => ({ sources: [unit], targets: targets.slice(index, index + 1) })),
    ];
  }
  return ['length', groupByLength(sources, targets, source.language ?? 'und', target.language ?? 'und')];
}

function textOf(units: readonly Unit[]): string {
  return printInline([
    { type: 'text', text: units.map(({ text, shown }) => plainText(text, shown)).join('\n') },
  ]);
}

/** Finds which units of anybody's translation belong to which of its source. */
export function pairUp(source: Document, target: Document): Pairing {
  const [method, groups] = group(source, target);
  const pairs = groups.map(({ sources, targets }) => ({
    sourceIds: sources.map(({ id }) => id),
    targetIds: targets.map(({ id }) => id),
    source: textOf(sources),
    target: textOf(targets),
    kind: (sources[0] ?? targets[0])?.kind,
    language: sources[0]?.language,
  }));
  return { method, pairs };
}
