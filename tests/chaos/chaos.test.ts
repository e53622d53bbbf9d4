import { expect, it } from '@jest/globals';
import { describeWith } from '../support/programs.js';
import { LOCAL_SERVER_PROGRAMS } from '../support/servers.js';
import { chaos, SHORT } from './storm.js';
import { withoutSafeguard } from './tamper.js';
import { repurchases } from './verdict.js';

const LONGEST_MS = 300_000;
/** The patience outlasts a lease, so a job that is stuck after it would stay so. */
const SMALL = { jobs: 3, services: ['all'], pauseMs: 100, patienceMs: 18_000 };

describeWith(LOCAL_SERVER_PROGRAMS, 'chaos', () => {
  it.concurrent(
    'changes no byte, and buys again only what was in flight',
    async () => {
      const { problems, again, doubled } = await chaos(SHORT);
      expect(problems).toEqual([]);
      expect(Math.min(again, doubled)).toBeGreaterThan(0);
    },
    LONGEST_MS,
  );

  it.concurrent.each([
    ['inbox', { outage: 1 }, /twice$/],
    ['sweeper', { killCaller: 1 }, /is stuck$/],
  ])(
    'is not survived without the %s',
    async (safeguard, faults, problem) => {
      const { problems } = await withoutSafeguard(safeguard, (dist) => chaos({ ...SMALL, faults, dist }));
      expect(problems).toContainEqual(expect.stringMatching(problem));
    },
    LONGEST_MS,
  );
});

it('excuses a second purchase only by a fault of the caller, during the call', () => {
  const call = (key, from) => ({ request: 'same', key, from, to: from + 100 });
  const unexplained = (key, at) =>
    repurchases([call('a', 0)], [call('a', 10_000), call('b', 30_000)], [{ key, from: at, to: at }])
      .unexplained;
  expect([unexplained('a', 10_050), unexplained('a', 20_000), unexplained('c', 10_050)]).toEqual([0, 1, 1]);
});
