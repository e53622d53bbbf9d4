/** Engine name to trust, on any positive scale. */
export type Weights = Readonly<Record<string, number>>;

/** Each engine's trust as a share of the best one's. An engine with no record counts as average. */
export function relativeTrust(names: readonly string[], weights: Weights = {}): number[] {
  const given = names.map((name) => weights[name]).map((weight) => (isTrust(weight) ? weight : undefined));
  const known = given.filter(isTrust);
  const best = Math.max(0, ...known);
  if (best === 0) return names.map(() => 1);
  const average = known.reduce((sum, weight) => sum + weight, 0) / known.length;
  return given.map((weight) => (weight ?? average) / best);
}

function isTrust(weight: unknown): weight is number {
  return typeof weight === 'number' && Number.isFinite(weight) && weight >= 0;
}
