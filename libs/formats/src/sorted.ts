import type { Span } from './xml/tree.js';

/** The index of the first item whose offset is at least this one, in a list that is sorted by offset. */
export function firstFrom<T>(sorted: readonly T[], offset: number, offsetOf: (item: T) => number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsetOf(sorted[middle]!) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of the sorted spans that lie wholly inside this one. */
export function spansWithin<T extends Span>(sorted: readonly T[], { start, end }: Span): T[] {
  const low = firstFrom(sorted, start, (span) => span.start);
  let high = low;
  while ((sorted[high]?.end ?? Infinity) <= end) high++;
  return sorted.slice(low, high);
}
