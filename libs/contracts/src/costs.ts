/** The most rows of a spending report. */
export const MOST_SPENDING_ROWS = 500;

/** US dollars. One that is unknown makes the sum unknown. */
export function totalUsd(costs: readonly { usd: number | null }[]): number | null {
  return costs.some(({ usd }) => usd === null) ? null : costs.reduce((sum, { usd }) => sum + usd!, 0);
}
