import type { Unit } from '#contracts';
import { placeOf, type ApprovedUnit } from '#runtime';

/**
 * The earlier translation for each unit that has one in the same context: beside the same neighbour, or in an
 * earlier version of the same work. "Right." in another film may mean something else.
 */
export function reusable(
  units: readonly Unit[],
  approved: readonly ApprovedUnit[],
): Map<number, ApprovedUnit> {
  const byChecksum = new Map<string, ApprovedUnit[]>();
  const sharedWith = new Map<string, Set<string>>();
  for (const earlier of approved) {
    if (!byChecksum.has(earlier.checksum)) byChecksum.set(earlier.checksum, []);
    byChecksum.get(earlier.checksum)!.push(earlier);
    sharedWith.set(earlier.job, (sharedWith.get(earlier.job) ?? new Set<string>()).add(earlier.checksum));
  }
  const distinct = new Set(units.map(({ checksum }) => checksum)).size;
  const isSameWork = (job: string) => sharedWith.get(job)!.size * 2 >= distinct;

  const reused = new Map<number, ApprovedUnit>();
  units.forEach(({ checksum }, index) => {
    const { before, after } = placeOf(units, index);
    let best = 0;
    for (const earlier of byChecksum.get(checksum) ?? []) {
      const context =
        Number(isSameWork(earlier.job)) +
        Number(!!before && earlier.before === before) +
        Number(!!after && earlier.after === after);
      const score = context && context + 1 / (2 + Math.abs(earlier.unit - index));
      if (score <= best) continue;
      best = score;
      reused.set(index, earlier);
    }
  });
  return reused;
}
