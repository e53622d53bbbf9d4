import { groupBy } from '#contracts';
/** Cuts a list into runs. `startsRun` sees every item, in order, with the run so far. */
export function splitBefore<T>(
  items: readonly T[],
  startsRun: (item: T, run: readonly T[], index: number) => boolean,
): T[][] {
  const runs: T[][] = [];
  items.forEach((item, index) => {
    const run = runs.at(-1);
    if (startsRun(item, run ?? [], index) || !run) runs.push([item]);
    else run.push(item);
  });
  return runs;
}

export function sum<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

export function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** The key that carries the most weight. */
export function commonest<T, Key>(
  items: readonly T[],
  keyOf: (item: T) => Key,
  weightOf: (item: T) => number = () => 1,
): Key | undefined {
  let best: { key: Key; weight: number } | undefined;
  for (const [key, group] of groupBy(items, keyOf)) {
    const weight = sum(group, weightOf);
    if (!best || weight > best.weight) best = { key, weight };
  }
  return best?.key;
}
