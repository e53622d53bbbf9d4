/** A start and an end, in milliseconds. */
export type Interval = [start: number, end: number];

/** A clock that runs only during these intervals, so that a day's wait for a person does not dwarf the work. */
export function workingClock(intervals: Interval[]): (moment: number) => number {
  const merged: Interval[] = [];
  for (const [start, end] of intervals.toSorted(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return (moment) =>
    merged.reduce((sum, [start, end]) => sum + Math.max(0, Math.min(moment, end) - start), 0);
}
