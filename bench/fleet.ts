// Real NATS, PostgreSQL and MinIO, and a process for each service. CPU and memory are read from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { film, SERVICES, withFleet } from '../tests/fleet/fleet.js';
import { seededRandom } from '../tests/simulator/random.js';
import { sentences } from '../tests/support/film.js';
import { until } from '../tests/support/until.js';
import { median, percent, row, seconds, timed } from './harness.js';

const FOUR_TRANSLATORS = [...SERVICES, 'translate', 'translate', 'translate'];
const size = (name, usual) => Number(process.env[name] ?? usual);
const range = (count) => Array.from({ length: count }, (_, i) => i);
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function inTurns(count, atOnce, work) {
  let next = 0;
  await Promise.all(
    range(atOnce).map(async () => {
      while (next < count) await work(next++);
    }),
  );
}

/** Each job has its own project, so that nothing is reused. */
let projects = 0;
async function publish(fleet, file, request = {}) {
  const job = await fleet.run(file, { from: 'en', project: `p${++projects}`, ...request });
  if (job.status !== 'published') throw new Error(`A job ended ${job.status}: ${job.halt?.message}`);
}

/** Four workers race for a budget that covers only part of a job, under a shared limit. */
export function races() {
  const [runs, limit] = [size('BENCH_RACES', 100), 6];
  const settings = {
    DRAGOMAN_LIMITS: JSON.stringify({ providers: { openai: { inFlight: limit } } }),
    OPENAI_API_KEY: 'shared',
  };
  return withFleet({ services: FOUR_TRANSLATORS, settings }, async ({ simulator, client, run }) => {
    const [shares, callers] = [[], []];
    for (const seed of range(runs)) {
      const random = seededRandom('race', seed);
      simulator.reset();
      simulator.options.onCall = () => sleep(20 + random() * 60);
      const waiting = await run(film(800, seed), {
        from: 'en',
        project: `race-${seed}`,
        price: '1,1',
        maxCost: 0.001,
      });
      const budget = waiting.estimate.usd * (0.3 + random() * 0.5);
      await client.resume(waiting.id, { maxCost: budget });
      const { halt } = await client.watch(waiting.id);
      if (halt?.cause !== 'budget') throw new Error(`Race ${seed} did not end at its budget.`);
      // What the provider would bill, not what the ledger says.
      shares.push((simulator.stats.promptTokens + simulator.stats.completionTokens) / 1e6 / budget);
      callers.push(simulator.stats.mostInFlight);
    }
    const [most, inFlight] = [Math.max(...shares), Math.max(...callers)];
    row(
      `${runs} races of 4 workers: most of a budget spent`,
      percent(most),
      `median ${percent(median(shares))}`,
      most <= 1,
    );
    row('most calls in flight at the provider', inFlight, `shared limit ${limit}`, inFlight <= limit);
  });
}

/** Each worker may have 2 calls in flight, so that its own cap is the bottleneck. */
export function scaling() {
  return withFleet({ latency: 500 }, async (fleet) => {
    const batches = size('BENCH_BATCHES', 40);
    async function callsASecond(workers) {
      const calls = [];
      await publish(fleet, film(32 * 4 * workers, 0), { concurrency: 2 });
      fleet.simulator.options.onAnswer = (call) => calls.push(call);
      await publish(fleet, film(32 * batches * workers, workers), { concurrency: 2 });
      return calls.length / ((calls.at(-1).to - calls[0].from) / 1000);
    }
    const one = await callsASecond(1);
    await Promise.all(range(3).map(() => fleet.add('translate')));
    const gain = (await callsASecond(4)) / one;
    row('4 translate workers against 1', `${gain.toFixed(2)}x`, 'goal 3.5x', gain >= 3.5);
  });
}

/** A clip behind ten books, with each worker's own cap and then with a shared limit as the bottleneck. */
export async function fairness() {
  for (const [name, settings] of [
    ["a worker's cap", {}],
    ['a shared limit', { DRAGOMAN_LIMITS: '{"inFlight":32}' }],
  ]) {
    await withFleet({ latency: 2000, settings }, async (fleet) => {
      const clip = async (seed) =>
        (await timed(() => publish(fleet, film(20, seed), { concurrency: 64 }))).took;
      await clip(0);
      const idle = await clip(1);
      const book = (seed) => ({
        name: 'book.txt',
        text: sentences(size('BENCH_BOOK', 4000), seed).join('\n\n'),
      });
      await Promise.all(
        range(10).map((seed) =>
          fleet.submit(book(seed), { from: 'en', project: `book-${seed}`, concurrency: 64 }),
        ),
      );
      const begun = () =>
        fleet.query("select distinct job_id from calls where project like 'book-%' and state = 'paid'");
      await until(async () => (await begun()).length === 10, 'all the books to begin');
      const behind = await clip(2);
      const [{ books }] = await fleet.query(
        "select count(*)::int as books from jobs where status = 'running'",
      );
      row(
        `20 cues behind ${books} books, at ${name}`,
        seconds(behind),
        `idle ${seconds(idle)}`,
        behind <= 2 * idle && books === 10,
      );
    });
  }
}

/** Of a process and its children, living or ended. */
function cpuSeconds(pid) {
  const processes = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((id) => {
      try {
        return [
          [id, ...readFileSync(`/proc/${id}/stat`, 'utf8').split(') ')[1].split(' ').slice(1)].map(Number),
        ];
      } catch {
        return [];
      }
    });
  return (
    sum(
      processes
        .filter(([id, parent]) => id === pid || parent === pid)
        .flatMap((fields) => fields.slice(11, 15)),
    ) / 100
  );
}

async function usage({ workers, servers: { postgres, nats, minio }, query }) {
  const [counts] = await query(
    `select (select count(*)::int from steps where state = 'done') as steps, (select sum(calls)::int from pg_stat_statements) as statements,
       pg_database_size(current_database())::float8 as bytes`,
  );
  const services = sum(workers.map(({ pid }) => cpuSeconds(pid)));
  return {
    ...counts,
    services,
    PostgreSQL: cpuSeconds(postgres.pid()),
    NATS: cpuSeconds(nats.pid()),
    MinIO: cpuSeconds(minio.pid()),
  };
}

/** Cues a second with a provider that answers at once, and what a step costs. */
export function throughput() {
  const [films, cues] = [size('BENCH_FILMS', 24), 1500];
  return withFleet({}, async (fleet) => {
    await fleet.query('alter system set shared_preload_libraries = pg_stat_statements');
    await fleet.servers.postgres.stop();
    await fleet.servers.postgres.start();
    await until(() => fleet.query('create extension pg_stat_statements').catch(() => false));
    // The simulator shares the machine, so it is given a film whose tokens it has counted.
    const file = film(cues, 1);
    await inTurns(Math.ceil(films / 8), 3, () => publish(fleet, file));
    const before = await usage(fleet);
    const { took } = await timed(() => inTurns(films, 4, () => publish(fleet, file)));
    const after = await usage(fleet);
    const rate = Math.round((films * cues) / took);
    const steps = after.steps - before.steps;
    const aStep = (name) => (after[name] - before[name]) / steps;
    row(`cues a second, over ${films} films`, rate, 'goal 1,000', rate >= 1000);
    row(`steps for a film of ${cues} cues`, Math.round(steps / films), '');
    row(
      'a step: database statements',
      aStep('statements').toFixed(1),
      `and ${(aStep('bytes') / 1024).toFixed(0)} KB of database`,
    );
    for (const name of ['services', 'PostgreSQL', 'NATS', 'MinIO'])
      row(`a step: CPU of ${name}`, `${(aStep(name) * 1000).toFixed(1)} ms`, '');
  });
}

/** The memory of all services in the last fifth of the jobs against the third fifth, when the caches have filled. */
export function memory() {
  const jobs = size('BENCH_JOBS', 10_000);
  return withFleet({}, async (fleet) => {
    const megabytes = ({ pid }) =>
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
    const fifths = range(5).map(() => []);
    const file = film(5, 1);
    const busy = async () =>
      (await fleet.query("select count(*)::int from jobs where status = 'running'"))[0].count;
    const { took } = await timed(async () => {
      for (let sent = 0; sent < jobs; sent += 20) {
        await Promise.all(range(20).map((i) => fleet.submit(file, { from: 'en', project: `m${sent + i}` })));
        await until(async () => (await busy()) <= 20);
        fifths[Math.floor((sent * 5) / jobs)].push(sum(fleet.workers.map(megabytes)));
      }
      await until(async () => (await busy()) === 0);
    });
    const [{ count }] = await fleet.query("select count(*)::int from jobs where status = 'published'");
    const levels = fifths.map((samples) => Math.round(median(samples)));
    const growth = levels[4] / levels[2] - 1;
    const restarted = fleet.workers.some(({ lives }) => lives > 1);
    row(
      `memory growth over ${count} jobs`,
      percent(growth),
      `${levels.join(', ')} MB by fifths`,
      growth < 0.05 && count >= jobs && !restarted,
    );
    row('jobs of 5 cues a second', (count / took).toFixed(1), '');
  });
}
