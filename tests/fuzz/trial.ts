/** Runs in a process of its own, which main.ts can cap and end. */
import { BadInput } from '#contracts';
import { mutate, pick, PIECES, randomFrom, withRun } from './mutations.js';
import { targets } from './targets.js';

const RUN_LENGTH = 16_000;
const NOTICEABLE_MS = 150;

/** What is wrong, if anything, and the CPU time that it took. */
async function attempt({ check }, source, choose) {
  const before = process.cpuUsage();
  let mustSucceed = false;
  let [fault, refused] = [undefined, false];
  try {
    await check(source, (done = true) => (mustSucceed = done), choose);
  } catch (error) {
    refused = error instanceof BadInput && !mustSucceed;
    if (!refused)
      fault = error.code === 'ERR_ASSERTION' ? error.message : error.stack.split('\n', 2).join('');
  }
  return { fault, refused, ms: process.cpuUsage(before).user / 1000 };
}

function announce(source) {
  return new Promise((resolve) => process.send({ input: source }, resolve));
}

async function mutation(target, seed) {
  const random = randomFrom(seed);
  const source = target.generate?.(random) ?? mutate(pick(random, target.samples), random);
  await announce(source);
  return attempt(target, source, (values) => pick(random, values));
}

async function growth(target, seed) {
  if (!target.samples) return {};
  const piece = PIECES[seed % PIECES.length];
  const place = Math.floor(seed / PIECES.length) + 2 * seed;
  const sample = pick(randomFrom(seed), target.samples);
  const sized = (length) => withRun(sample, piece, length, place);
  await announce(sized(RUN_LENGTH));
  const short = await attempt(target, sized(RUN_LENGTH));
  if (short.fault || short.ms < NOTICEABLE_MS) return short;
  const long = await attempt(target, sized(3 * RUN_LENGTH));
  // Three times the input takes nine times as long where growth is quadratic.
  const fault = `A run of ${JSON.stringify(piece)} grows too fast: ${Math.round(short.ms)} ms, then ${Math.round(long.ms)} ms.`;
  return long.ms > 5.5 * short.ms ? { fault } : long;
}

process.on('message', async ({ id, kind, seed }) => {
  const target = targets.find((each) => each.id === id);
  process.send({ outcome: await { mutation, growth }[kind](target, seed) });
});
process.send({ outcome: { ids: targets.map(({ id }) => id) } });
