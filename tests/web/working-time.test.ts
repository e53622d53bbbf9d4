import { expect, it } from '@jest/globals';
import { workingClock } from '../../apps/web/src/job/working-time.js';

it("counts side-by-side steps once on a job's timeline, and waits not at all", () => {
  const clock = workingClock([
    [5000, 5010],
    [100, 130],
    [110, 120],
    [120, 140],
  ]);
  expect([0, 125, 3000, 5005, Infinity].map(clock)).toEqual([0, 25, 40, 45, 50]);
});
