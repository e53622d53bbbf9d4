/** A step that pairs `sources` source units with `targets` target units. */
export interface Move {
  sources: number;
  targets: number;
}

export interface Step<M extends Move> {
  move: M;
  /** The index of its first unit on each side. */
  source: number;
  target: number;
}

interface Search<M extends Move> {
  sources: number;
  targets: number;
  moves: readonly M[];
  /** The log odds of a move from the given units. -Infinity forbids it. */
  score(move: M, source: number, target: number, previous: M | undefined): number;
  /** Paths that trail the best by more than `margin` are dropped, and no more than `width` are kept at a time. */
  margin: number;
  width: number;
}

interface Path<M extends Move> {
  score: number;
  source: number;
  last?: { step: Step<M>; before: Path<M> };
}

/** The best way through both texts, by dynamic programming with a beam, in time linear in their length. */
export function bestPath<M extends Move>(search: Search<M>): Step<M>[] {
  const end = search.sources + search.targets;
  // Paths by the number of units that they have passed on both sides together, then by their source index.
  const fronts = new Map([[0, new Map<number, Path<M>>([[0, { score: 0, source: 0 }]])]]);
  let earlierBest = -Infinity;
  for (let passed = 0; passed < end; passed++) {
    const front = [...(fronts.get(passed)?.values() ?? [])].sort((a, b) => b.score - a.score);
    fronts.delete(passed);
    const best = front[0]?.score ?? -Infinity;
    // A front that no other path leaps over must go on, however far it trails.
    const floor = (fronts.size > 0 ? Math.max(best, earlierBest) : best) - search.margin;
    earlierBest = best;
    for (const before of front.slice(0, search.width).filter(({ score }) => score >= floor)) {
      const [source, target] = [before.source, passed - before.source];
      for (const move of search.moves) {
        if (source + move.sources > search.sources || target + move.targets > search.targets) continue;
        const score = before.score + search.score(move, source, target, before.last?.step.move);
        const reached = passed + move.sources + move.targets;
        const paths = fronts.get(reached) ?? new Map<number, Path<M>>();
        if (score <= (paths.get(source + move.sources)?.score ?? -Infinity)) continue;
        paths.set(source + move.sources, {
          score,
          source: source + move.sources,
          last: { step: { move, source, target }, before },
        });
        fronts.set(reached, paths);
      }
    }
  }
  const steps: Step<M>[] = [];
  for (let path = fronts.get(end)?.get(search.sources); path?.last; path = path.last.before)
    steps.push(path.last.step);
  return steps.reverse();
}
