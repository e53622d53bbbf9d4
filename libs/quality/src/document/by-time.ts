import type { Unit } from '#contracts';
import type { Group } from './group.js';

/** Cues belong together when they share this much of the shorter one's time. */
const LEAST_OVERLAP = 0.3;
/** Bounds the work where many cues are on screen at once. */
const MOST_AT_ONCE = 50;

const startOf = (unit: Unit) => unit.start ?? 0;
const endOf = (unit: Unit) => Math.max(unit.end ?? 0, startOf(unit) + 1);
const byStart = (a: Unit, b: Unit) => startOf(a) - startOf(b);

function overlap(a: Unit, b: Unit): number {
  const shared = Math.min(endOf(a), endOf(b)) - Math.max(startOf(a), startOf(b));
  return shared / Math.min(endOf(a) - startOf(a), endOf(b) - startOf(b));
}

/** Pairs cues with the very same times, in order, and returns the cues that are left. */
function pairExact(sources: readonly Unit[], targets: readonly Unit[], groups: Group[]): Group {
  const timesOf = (unit: Unit) => `${unit.start} ${unit.end}`;
  const waiting = new Map<string, Unit[]>();
  for (const target of targets.toReversed()) {
    const same = waiting.get(timesOf(target)) ?? [];
    same.push(target);
    waiting.set(timesOf(target), same);
  }
  const left = sources.filter((source) => {
    const target = waiting.get(timesOf(source))?.pop();
    if (target) groups.push({ sources: [source], targets: [target] });
    return !target;
  });
  return { sources: left, targets: [...waiting.values()].flat() };
}

/** Groups cues that are on screen together, so that two files may cut their cues differently. */
export function groupByTime(sources: readonly Unit[], targets: readonly Unit[]): Group[] {
  const groups: Group[] = [];
  const left = pairExact(sources, targets, groups);
  const isSource = new Set(left.sources);
  let showing: { cue: Unit; group: Group }[] = [];
  for (const cue of [...left.sources, ...left.targets].sort(byStart)) {
    showing = showing.filter((shown) => endOf(shown.cue) > startOf(cue)).slice(-MOST_AT_ONCE);
    const partners = showing.filter(
      (shown) => isSource.has(shown.cue) !== isSource.has(cue) && overlap(shown.cue, cue) >= LEAST_OVERLAP,
    );
    const group = partners[0]?.group ?? { sources: [], targets: [] };
    if (partners.length === 0) groups.push(group);
    for (const { group: other } of partners.filter((partner) => partner.group !== group)) {
      group.sources = group.sources.concat(other.sources.splice(0));
      group.targets = group.targets.concat(other.targets.splice(0));
      for (const shown of showing) if (shown.group === other) shown.group = group;
    }
    group[isSource.has(cue) ? 'sources' : 'targets'].push(cue);
    showing.push({ cue, group });
  }
  const opening = (group: Group) => (group.sources[0] ?? group.targets[0])?.start ?? 0;
  return groups
    .filter((group) => group.sources.length + group.targets.length > 0)
    .map((group) => ({ sources: group.sources.sort(byStart), targets: group.targets.sort(byStart) }))
    .sort((a, b) => opening(a) - opening(b));
}
