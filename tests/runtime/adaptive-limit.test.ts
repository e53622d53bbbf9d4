import { AdaptiveLimit } from '#runtime/calls/adaptive-limit';
import { Lane } from '#runtime/calls/lane';
import { expect, it } from '@jest/globals';

const hosted = () => new AdaptiveLimit({ start: 64, most: 256, queues: false });

/** The limits that a server with so many slots leads to, when it queues what it cannot serve. */
function limitsAgainst(slots) {
  const limit = new AdaptiveLimit({ start: 1, most: 16, queues: true });
  return Array.from({ length: 400 }, () => {
    limit.succeeded(limit.generation, 5000 * Math.max(1, limit.value / slots), 400, true);
    return limit.value;
  });
}

it('doubles in a round while nothing pushes back', () => {
  const limit = hosted();
  for (let i = 0; i < 64; i++) limit.succeeded(0, 20_000, 1000, true);
  expect(limit.value).toBe(128);
});

it('falls to what the server took when it answers 429, and probes slowly', () => {
  const limit = hosted();
  limit.refused(4);
  for (let i = 0; i < 8; i++) limit.succeeded(0, 2000, 400, true);
  expect(limit.value).toBe(4);
});

it('halves once for all the time-outs of one round', () => {
  const limit = hosted();
  for (let i = 0; i < 10; i++) limit.halve(0);
  expect(limit.value).toBe(32);
});

it('stays low on a server that queues, and grows on one that does not', () => {
  expect(Math.max(...limitsAgainst(1))).toBeLessThanOrEqual(3);
  expect(Math.max(...limitsAgainst(8))).toBeGreaterThanOrEqual(8);
});

it('lets jobs take turns', async () => {
  const lane = new Lane({ start: 1, most: 1, queues: false });
  const order = [];
  const call = (job) =>
    lane
      .acquire({ tenant: 't', id: job }, new AbortController().signal)
      .then((release) => (order.push(job), release()));
  await Promise.all(['book', 'book', 'book', 'book', 'clip'].map(call));
  expect(order.indexOf('clip')).toBeLessThanOrEqual(2);
});
