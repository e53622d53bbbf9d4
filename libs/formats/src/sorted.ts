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
