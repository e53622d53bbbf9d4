/** Small, so that a burst is shared among the workers instead of going to the first. */
const PULL_AT_ONCE = 4;
const LONGEST_PAUSE_MS = 30;
const CROWDED = { rounds: 4, msARound: 6, longestMs: 200 };

/**
 * How a worker asks for more, so that the least loaded asks most often. It never stops asking: a short job must reach
 * a lane, where jobs take turns, and not wait in the queue behind long ones.
 */
export function paceOf(held: number, backlog: number): { pauseMs: number; most: number } {
  if (backlog >= CROWDED.rounds)
    return { pauseMs: Math.min(backlog * CROWDED.msARound, CROWDED.longestMs), most: 1 };
  return { pauseMs: held < PULL_AT_ONCE ? 0 : Math.min(held, LONGEST_PAUSE_MS), most: PULL_AT_ONCE };
}
