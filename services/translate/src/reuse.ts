import { groupBy, keepsPlaceholders, type Unit } from '#contracts';
import { memoryKey, placeOf, type ApprovedUnit, type Remembered } from '#runtime';

/** The earlier jobs that share at least half of this work's units, the closest first. */
export function earlierVersions(units: readonly Unit[], approved: readonly ApprovedUnit[]): string[] {
  const shared = new Map<string, Set<string>>();
  for (const { job, checksum } of approved)
    shared.set(job, (shared.get(job) ?? new Set<string>()).add(checksum));
  const distinct = new Set(units.map(({ checksum }) => checksum)).size;
  return [...shared]
    .filter(([, { size }]) => size * 2 >= distinct)
    .sort((a, b) => b[1].size - a[1].size)
    .map(([job]) => job);
}

function sharedNeighbours(
  units: readonly Unit[],
  index: number,
  earlier: Pick<Remembered, 'before' | 'after'>,
): number {
  const { before, after } = placeOf(units, index);
  return Number(!!before && earlier.before === before) + Number(!!after && earlier.after === after);
}

/**
 * The earlier translation for each unit that has one in the same context: beside the same neighbour, or in an
 * earlier version of the same work. "Right." in another film may mean something else.
 */
export function reusable(
  units: readonly Unit[],
  approved: readonly ApprovedUnit[],
): Map<number, ApprovedUnit> {
  const byChecksum = groupBy(approved, ({ checksum }) => checksum);
  const sameWork = new Set(earlierVersions(units, approved));
  const reused = new Map<number, ApprovedUnit>();
  units.forEach(({ checksum }, index) => {
    let best = 0;
    for (const earlier of byChecksum.get(checksum) ?? []) {
      const context = Number(sameWork.has(earlier.job)) + sharedNeighbours(units, index, earlier);
      const score = context && context + 1 / (2 + Math.abs(earlier.unit - index));
      if (score <= best) continue;
      best = score;
      reused.set(index, earlier);
    }
  });
  return reused;
}

/** A text this long carries its own context. */
const SELF_CONTAINED = 20;

/** People's translations, whichever engine or settings they were first made with. */
export function peoplesTexts(units: readonly Unit[], memory: readonly Remembered[]): Map<number, string> {
  const byKey = new Map(memory.map((entry) => [memoryKey(entry.source), entry]));
  const texts = new Map<number, string>();
  if (byKey.size === 0) return texts;
  units.forEach(({ text }, index) => {
    const entry = byKey.get(memoryKey(text));
    const inContext = entry && (text.length >= SELF_CONTAINED || sharedNeighbours(units, index, entry) > 0);
    if (inContext && keepsPlaceholders(text, entry.target)) texts.set(index, entry.target);
  });
  return texts;
}
