import { expect, it } from '@jest/globals';
import { cueTexts, invented, sentences, srt } from '../support/film.js';
import { holdAfter, scene } from '../support/scene.js';
import { until } from '../support/until.js';

const distinctCalls = ({ requests }) => new Set(requests.map(({ body }) => JSON.stringify(body))).size;

it('buys again after kill -9 only the calls that were in flight', async () => {
  const { user, simulator, texts, command } = await scene({ cues: 400 });
  const gate = holdAfter(simulator, 5);
  const killed = user.start(command('--concurrency', '3'));
  await until(() => gate.held() === 3);
  await killed.kill();
  gate.open();
  const before = simulator.stats.calls;
  expect((await user.run(['jobs', '--json'])).json.jobs).toMatchObject([{ status: 'running' }]);
  expect((await user.run(['jobs'])).stdout).toContain('interrupted');
  expect(simulator.stats.calls).toBe(before);

  expect((await user.run(command('--concurrency', '3'))).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
  expect(simulator.stats.calls - distinctCalls(simulator)).toBe(3);
});

it('loses nothing to Ctrl-C', async () => {
  const { user, simulator, texts, command } = await scene({ cues: 400 });
  const gate = holdAfter(simulator, 2);
  const interrupted = user.start(command('--concurrency', '3'));
  await until(() => gate.held() === 3);
  interrupted.kill('SIGINT');
  await interrupted.says(/dragoman resume/);
  gate.open();
  const { status, json } = await interrupted.ended;
  expect([status, simulator.stats.calls]).toEqual([4, 5]);
  expect((await user.run(['resume', json.jobs[0].id])).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
  expect(simulator.stats.calls).toBe(distinctCalls(simulator));
});

it('lets a second command outlive the first on one data folder, with its own key', async () => {
  const { user, simulator, engine, command } = await scene({ cues: 8 });
  const long = sentences(400, 2);
  user.write('long.srt', srt(long));
  const gate = holdAfter(simulator, 0);
  const first = user.start(command());
  await until(gate.held);
  const key = { OPENAI_API_KEY: 'second-key', DRAGOMAN_TRUSTED_ORIGINS: simulator.url };
  const second = user.start(['translate', 'long.srt', '--to', 'nl', ...engine, '--concurrency', '1'], key);
  await until(() => gate.held() === 2);
  simulator.options.latency = 150;
  gate.open();
  expect([(await first.ended).status, (await second.ended).status]).toEqual([0, 0]);
  expect(cueTexts(user.read('long.nl.srt'))).toEqual(invented(long));
  expect(simulator.stats.calls).toBe(distinctCalls(simulator));
  expect(
    simulator.requests.filter(({ headers }) => headers.authorization !== 'Bearer second-key'),
  ).toHaveLength(1);
});

it.each([
  ['pause', 4, 'paused'],
  ['cancel', 1, 'cancelled'],
])('stops a running command when another says %s', async (action, exit, status) => {
  const { user, simulator, command } = await scene({ cues: 400 });
  const gate = holdAfter(simulator, 0);
  const running = user.start(command('--job-id', 'mine', '--concurrency', '2'));
  await until(() => gate.held() === 2);
  expect((await user.run([action, 'mine', '--json'])).json.status).toBe(status);
  gate.open();
  expect([(await running.ended).status, simulator.stats.calls, user.has('film.nl.srt')]).toEqual([
    exit,
    2,
    false,
  ]);
  expect((await user.run(['status', 'mine'])).stdout).toContain(status);
});
