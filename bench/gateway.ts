import { Client } from '#client';
import { openAsBlob, readFileSync, truncateSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileOf, OPERATOR_KEY } from '../tests/api/gateway.js';
import { sentences, srt } from '../tests/support/film.js';
import { until } from '../tests/support/until.js';
import { copyJobs, withCluster } from './cluster.js';
import { median, row, seconds, timed } from './harness.js';

const LOAD = { perSecond: 100, seconds: 30, streams: 500, readsPerSecond: 20 };
const WORKERS = ['ingest', 'translate', 'review', 'publish'];
const headers = { authorization: `Bearer ${OPERATOR_KEY}` };

const clip = (seed) => fileOf(`clip-${seed}.en.srt`, srt(sentences(3, seed)));
const submit = (client, file) => client.submit(file, { to: 'nl', from: 'en' });

/** Starts each piece of work on time, whether or not earlier ones have ended. */
async function atRate(perSecond, work) {
  const started = performance.now();
  const all = [];
  for (let i = 0; i < perSecond * LOAD.seconds; i++) {
    await sleep(Math.max(0, started + (i * 1000) / perSecond - performance.now()));
    all.push(work(i).catch(() => undefined));
  }
  return Promise.all(all);
}

/** Resolves once the answer has begun. */
const open = (url, agent) =>
  new Promise((resolve, reject) =>
    get(url, { headers, agent }, (response) => resolve(response.resume())).on('error', reject),
  );

async function load(client) {
  const jobs = `${client.address.url}/v1/jobs`;
  const [ids, streams] = [[], []];
  for (let i = 0; i < LOAD.streams; i++) {
    ids.push((await submit(client, clip(i + 1))).id);
    streams.push(await open(`${jobs}/${ids[i]}/events`, false));
  }
  const agent = new Agent({ keepAlive: true });
  const read = async (i) => {
    const { result, took } = await timed(() => open(`${jobs}/${ids[i % ids.length]}`, agent));
    return result.statusCode === 200 ? took : undefined;
  };
  const { result, took } = await timed(() =>
    Promise.all([
      atRate(LOAD.perSecond, (i) => submit(client, clip(1000 + i))),
      atRate(LOAD.readsPerSecond, read),
    ]),
  );
  const taken = result[0].filter(Boolean).length;
  const reads = result[1].map((each = Infinity) => each * 1000).sort((a, b) => a - b);
  const slow = reads[Math.floor(reads.length * 0.99)];
  const held = streams.filter(({ statusCode, closed }) => statusCode === 200 && !closed).length;
  row(
    'Submissions a second, for 30 s',
    (taken / took).toFixed(1),
    `${taken} taken; goal 100`,
    taken === result[0].length && took < LOAD.seconds + 1,
  );
  row('Progress streams held', held, `goal ${LOAD.streams}`, held === LOAD.streams);
  row(
    'Status read, 99th percentile',
    `${slow.toFixed(1)} ms`,
    `median ${median(reads).toFixed(1)} ms; goal under 50`,
    slow < 50,
  );
  for (const each of [...streams, agent]) each.destroy();
}

async function drain(cluster, database) {
  const count = async (where) =>
    (await database.query(`select count(*)::int from jobs where ${where}`)).rows[0].count;
  const { took } = await timed(async () => {
    await Promise.all(WORKERS.map((name) => cluster.service(name)));
    await until(
      () => sleep(1000).then(async () => (await count("status = 'running'")) === 0),
      'every job',
      1_800_000,
    );
  });
  const [published, all] = [await count("status = 'published'"), await count("status <> 'cancelled'")];
  row(
    'Jobs published once the workers start',
    published,
    `of ${all}, in ${seconds(took)}`,
    published === all,
  );
}

async function upload(cluster, client, pid) {
  const megabytes = (field) =>
    Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
  truncateSync(cluster.path(cluster.write('long.wav', 'RIFF\0\0\0\0WAVEfmt ')), 2e9);
  const before = megabytes('VmRSS');
  const content = await openAsBlob(cluster.path('long.wav'));
  const { result, took } = await timed(() => submit(client, { name: 'long.wav', content }));
  const rise = megabytes('VmHWM') - before;
  row(
    "Gateway's memory, rise in a 2 GB upload",
    `${rise.toFixed(0)} MB`,
    `in ${seconds(took)}; goal under 100`,
    rise < 100,
  );
  await client.act(result.id, 'cancel');
}

async function quickly(name, work) {
  const { took } = await timed(work);
  row(name, `${(took * 1000).toFixed(0)} ms`, 'goal under 1 s', took < 1);
}

async function review(client) {
  const { id } = await submit(client, fileOf('book.md', sentences(10_000).join('\n\n')));
  await client.watch(id);
  await quickly('Review of 10,000 units, first opening', () => client.review(id, 'nl').page());
  await quickly('Review of 10,000 units, a search', () =>
    client.review(id, 'nl').page({ search: 'wedding' }),
  );
}

async function list(client, database) {
  await copyJobs(database, 1, 100_000);
  await quickly('List of 100,000 jobs', () => client.jobs());
  await quickly('List of 100,000 jobs, by a rare status', () => client.jobs({ status: 'cancelled' }));
  await quickly('Projects of 100,000 jobs', () => client.projects());
}

/** One gateway in distributed mode, called with one key. */
export const gateway = () =>
  withCluster(async (cluster, database) => {
    const { url, pid } = await cluster.service('gateway');
    const client = new Client({ url, key: OPERATOR_KEY });
    await upload(cluster, client, pid);
    await load(client);
    await drain(cluster, database);
    await review(client);
    await list(client, database);
  });
