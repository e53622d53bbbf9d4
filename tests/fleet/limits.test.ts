import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { startSimulator } from '../simulator/simulator.js';
import { describeWith } from '../support/programs.js';
import { freePort, LOCAL_SERVER_PROGRAMS } from '../support/servers.js';
import { until } from '../support/until.js';
import { film, startFleet, submit } from './fleet.js';

const HOUR = 3_600_000;
const OPENING = new Date(Math.floor(Date.now() / HOUR + 3) * HOUR);
const clock = (time) => new Date(time).toISOString().slice(11, 16);

const LIMITS = {
  stages: { audit: 1 },
  providers: {
    openai: { inFlight: 3 },
    openrouter: { requestsPerMinute: 4 },
    gemini: { tokensPerMinute: 1 },
    deepseek: { hours: `${clock(OPENING)}-${clock(+OPENING + HOUR)}` },
  },
};

describeWith(LOCAL_SERVER_PROGRAMS, 'workers that share limits', () => {
  let fleet, probePorts;
  const simulators = [];
  let seed = 0;

  async function start(cues, request, options = {}) {
    const simulator = await startSimulator({ apertium: false, ...options });
    simulators.push(simulator);
    const { id } = await submit(fleet.client, simulator, film(cues, ++seed), {
      project: `p${seed}`,
      ...request,
    });
    return { id, simulator, end: () => fleet.client.watch(id) };
  }

  async function awaitingAdmission() {
    const pages = await Promise.all(
      probePorts.map(async (port) => (await fetch(`http://127.0.0.1:${port}/metrics`)).text()),
    );
    return pages.reduce(
      (sum, page) => sum + Number(/awaiting_admission\{service="translate"\} (\d+)/.exec(page)[1]),
      0,
    );
  }

  beforeAll(async () => {
    const settings = {
      DRAGOMAN_LIMITS: JSON.stringify(LIMITS),
      DRAGOMAN_PROJECTS: '{"thrifty":{"monthlyBudget":0.02}}',
    };
    fleet = await startFleet({ services: [], settings });
    probePorts = [await freePort(), await freePort()];
    await Promise.all(
      ['all', 'translate'].map((name, i) => fleet.add(name, { DRAGOMAN_PROBE_PORT: probePorts[i] })),
    );
  });
  afterAll(() => Promise.all([fleet.stop(), ...simulators.map((simulator) => simulator.close())]));

  it('keep to the calls in flight, count all that wait, and let a short job past a long one', async () => {
    const held = [];
    const long = await start(
      1280,
      { concurrency: 16 },
      { onCall: () => new Promise((resolve) => held.push(resolve)) },
    );
    const batches = async () =>
      (await fleet.query("select 1 from steps where job_id = $1 and state = 'running'", [long.id])).length;
    await until(
      async () =>
        held.length === 3 && (await batches()) >= 40 && (await awaitingAdmission()) === (await batches()) - 3,
      'all but 3 to wait',
    );

    const short = await start(5, {});
    await until(async () => (await awaitingAdmission()) === (await batches()) - 2, 'the short job to wait');
    const served = () => short.simulator.stats.calls > 0;
    let freed = 0;
    for (; !served() && freed < 36; freed++) {
      // Both workers answer this, so neither is stalled when the slot comes free.
      await awaitingAdmission();
      held.shift()();
      await until(() => served() || held.length === 3, 'the freed slot to be taken');
    }
    long.simulator.options.onCall = undefined;
    held.forEach((resolve) => resolve());

    // The short job's worker must win three slots. At even odds that takes more than 24 once in 50,000 runs.
    expect(freed).toBeLessThanOrEqual(24);
    expect([(await long.end()).status, long.simulator.stats.mostInFlight]).toEqual(['published', 3]);
    expect(await awaitingAdmission()).toBe(0);
  });

  it('keep to the cap of a stage', async () => {
    const job = await start(160, { engine: 'anthropic', preset: 'standard' }, { latency: 60 });
    expect((await job.end()).status).toBe('published');
    const overlaps = await fleet.query(
      `select a.stage, count(b.id) > 0 as overlap from calls a
       left join calls b on b.stage = a.stage and b.id <> a.id and (a.started_at, a.ended_at) overlaps (b.started_at, b.ended_at)
       where a.job_id = $1 and a.stage in ('translate', 'audit') group by 1 order by 1`,
      [job.id],
    );
    expect(overlaps).toEqual([
      { stage: 'audit', overlap: false },
      { stage: 'translate', overlap: true },
    ]);
  });

  it.each([
    ['requests', 'openrouter', 4],
    ['tokens', 'gemini', 1],
  ])('keep to the %s of a minute, and drop nothing', async (_, engine, aMinute) => {
    const job = await start(32 * aMinute + 10, { engine });
    await until(
      async () => job.simulator.stats.calls >= aMinute && (await awaitingAdmission()) > 0,
      'a call to wait',
    );
    expect(job.simulator.stats.calls).toBe(aMinute);
    await until(async () => {
      await fleet.query("update calls set started_at = started_at - interval '1 minute' where job_id = $1", [
        job.id,
      ]);
      return (await fleet.client.job(job.id)).status === 'published';
    });
  });

  it("pause a project's jobs before they pass its month's budget", async () => {
    const jobs = await Promise.all([1, 2].map(() => start(600, { project: 'thrifty', price: '1,1' })));
    const ends = await Promise.all(jobs.map((job) => job.end()));
    expect(ends).toContainEqual(
      expect.objectContaining({
        status: 'paused',
        halt: { cause: 'limit', message: expect.stringContaining('for this month') },
      }),
    );
    const tokens = jobs.reduce(
      (sum, { simulator: { stats } }) => sum + stats.promptTokens + stats.completionTokens,
      0,
    );
    expect(tokens).toBeGreaterThan(0);
    expect(tokens / 1e6).toBeLessThanOrEqual(0.02);
  });

  it("wait for a provider's hours, and say until when", async () => {
    const job = await start(10, { engine: 'deepseek' });
    await until(async () => (await fleet.client.job(job.id)).halt);
    expect(await fleet.client.job(job.id)).toMatchObject({
      status: 'running',
      halt: { cause: 'hours', until: OPENING.toISOString() },
    });
    expect(job.simulator.stats.calls).toBe(0);
  });
});
