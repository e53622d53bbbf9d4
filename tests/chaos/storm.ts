import { setTimeout as sleep } from 'node:timers/promises';
import { film, outputOf, SERVICES, withFleet } from '../fleet/fleet.js';
import { seededRandom } from '../simulator/random.js';
import { sentences } from '../support/film.js';
import { until } from '../support/until.js';
import { doubleDeliveries, FAULTS } from './faults.js';
import { brokenRecords, repurchases, WITNESS } from './verdict.js';

const ONE_OF_EACH = { postgres: 1, nats: 1, minio: 1, wipe: 1, outage: 1 };
export const FULL = {
  jobs: 200,
  faults: { kill: 85, killCaller: 15, freeze: 2, postgres: 2, nats: 2, minio: 2, wipe: 2, outage: 2 },
};
export const SHORT = {
  jobs: 12,
  first: 'freeze',
  faults: { kill: 3, killCaller: 1, ...ONE_OF_EACH },
  pauseMs: 100,
};

/** A shuffled list of the faults. */
function planOf({ faults, first }, random) {
  const drawn = Object.entries(faults).flatMap(([name, count]) =>
    Array.from({ length: count }, () => [random(), name]),
  );
  return [...(first ? [first] : []), ...drawn.sort(([a], [b]) => a - b).map(([, name]) => name)];
}

/** Subtitles, Markdown and plain text, on two presets. */
function workOf(seed, index) {
  const size = 10 + Math.floor(seededRandom(seed, index)() * 90);
  const paragraphs = sentences(size, [seed, index]).join('\n\n');
  const file = [
    film(size, [seed, index]),
    { name: 'notes.md', text: `# Notes of day ${index}\n\n${paragraphs}\n` },
    { name: 'story.txt', text: `${paragraphs}\n` },
  ][index % 3];
  return { file, request: { from: 'en', preset: index % 2 ? 'standard' : 'fast', price: '0.1,0.5' } };
}

/** Tries until the gateway says yes, as a client would. Each job has its own project, so that memory changes no bytes. */
function hand(fleet, { file, request }, id) {
  const submit = () => fleet.submit(file, { ...request, project: id, jobId: id }, { resume: true });
  // One that is never taken is reported as lost.
  return until(() => submit().catch(() => sleep(300)), id, 600_000).catch(() => undefined);
}

/** Waits until no job runs, or no step has ended for `patienceMs`. */
async function settle({ query }, patienceMs) {
  for (let last, since = Date.now(); Date.now() - since < patienceMs; await sleep(250)) {
    const [now] = await query(
      "select (select count(distinct (job_id, step)) from commits) as done, exists (select from jobs where status = 'running') as busy",
    );
    if (!now.busy) return;
    if (now.done !== last) [last, since] = [now.done, Date.now()];
  }
}

/** The output of a job, or what became of it instead. */
async function endOf({ client }, id) {
  const job = await client
    .job(id)
    .catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));
  if (job?.status === 'published') return { output: await outputOf(client, job) };
  if (!job) return { problem: `${id} is lost` };
  return {
    problem: job.status === 'running' ? `${id} is stuck` : `${id} is ${job.status}: ${job.halt?.message}`,
  };
}

async function rage(fleet, work, plan, { random, calls, pauseMs, say }) {
  const [faults, background] = [[], []];
  let fed = 0;
  const storm = {
    random,
    calls,
    record: (fault) => faults.push(fault),
    inBackground: (task) => background.push(task()),
    feed() {
      if (fed < work.length) background.push(hand(fleet, work[fed], `storm-${fed++}`));
    },
  };
  for (const [index, name] of plan.entries()) {
    // Some faults wait for a call, so a job is kept back for each that is still to come.
    const kept = plan.slice(index).filter((each) => ['killCaller', 'freeze', 'outage'].includes(each)).length;
    while (fed < Math.min(work.length - kept, (work.length * (index + 1)) / plan.length)) storm.feed();
    await sleep(pauseMs * 2 * random());
    say(`${index + 1}/${plan.length} ${name}`);
    await FAULTS[name](fleet, storm);
  }
  while (fed < work.length) storm.feed();
  await Promise.all(background);
  await Promise.all(fleet.workers.map((worker) => worker.ready()));
  return faults;
}

/** Runs the same jobs undisturbed and then through the faults. `problems` is empty if every promise was kept. */
export function chaos(form) {
  const { seed = 1, jobs, dist, services = [...SERVICES, 'translate', 'review'] } = form;
  const { pauseMs = 600, patienceMs = 60_000, say = () => {} } = form;
  const work = Array.from({ length: jobs }, (_, index) => workOf(seed, index));
  const ends = (fleet, prefix) => Promise.all(work.map((_, index) => endOf(fleet, `${prefix}-${index}`)));
  const [calmCalls, stormCalls] = [[], []];
  return withFleet({ services, dist, onAnswer: (call) => calmCalls.push(call) }, async (fleet) => {
    await fleet.query(WITNESS);
    for (const [index, each] of work.entries()) await hand(fleet, each, `calm-${index}`);
    await settle(fleet, patienceMs);
    const calm = await ends(fleet, 'calm');
    say(`${jobs} jobs ran undisturbed, with ${calmCalls.length} calls`);

    Object.assign(fleet.simulator.options, { latency: 400, onAnswer: (call) => stormCalls.push(call) });
    const random = seededRandom(seed);
    const doubler = await doubleDeliveries(fleet, seededRandom(seed, 'doubles'));
    const faults = await rage(fleet, work, planOf(form, random), { random, calls: stormCalls, pauseMs, say })
      .then((faults) => settle(fleet, patienceMs).then(() => faults))
      .finally(doubler.stop);

    const stormy = await ends(fleet, 'storm');
    const { again, unexplained } = repurchases(calmCalls, stormCalls, faults);
    const problems = [
      ...[...calm, ...stormy].flatMap(({ problem }) => problem ?? []),
      ...stormy.flatMap(({ output }, i) =>
        output && output !== calm[i].output ? `storm-${i} has other bytes` : [],
      ),
      ...(await brokenRecords(fleet)),
      ...(unexplained > 0
        ? [`${unexplained} calls were bought again that were not in flight at a fault`]
        : []),
    ];
    const logs = fleet.workers.map(({ name, log }) => `${name}\n${log}`).join('\n');
    return { problems, calls: calmCalls.length, again, doubled: doubler.count, logs };
  });
}
