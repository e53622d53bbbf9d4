import type { Pair } from '#quality';

/** What a model does under valid line numbers: joins the translation at `merge` to the next, and halves the one at `split`. */
export function mergeAndSplit(pairs: readonly Pair[], merge: number, split: number): Pair[] {
  const targets = pairs.map(({ target }) => target);
  const whole = targets[split] ?? '';
  const space = whole.includes(' ') ? ' ' : '';
  const pieces = whole.split(space);
  const half = Math.ceil(pieces.length / 2);
  targets.splice(split, 1, pieces.slice(0, half).join(space), pieces.slice(half).join(space));
  targets.splice(merge, 2, targets.slice(merge, merge + 2).join(' '));
  return pairs.map((pair, index) => ({ ...pair, target: targets[index] ?? '' }));
}
