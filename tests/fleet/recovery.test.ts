import { expect, it } from '@jest/globals';
import { Client } from '#client';
import { cueTexts, invented } from '../support/film.js';
import { holdAfter, scene } from '../support/scene.js';
import { until } from '../support/until.js';
import { film, submit } from './fleet.js';

it('rotates keys, and sets a dead one aside', async () => {
  const { user, simulator, command } = await scene({ cues: 260, key: ['key-one', 'key-two'] });
  const env = {
    OPENAI_API_KEY: 'key-one,key-dead,key-two',
    DRAGOMAN_TRUSTED_ORIGINS: new URL(simulator.url).origin,
  };
  expect((await user.run(command('--concurrency', '1'), env)).status).toBe(0);
  const uses = (key) =>
    simulator.requests.filter(({ headers }) => headers.authorization === `Bearer ${key}`).length;
  expect(uses('key-dead')).toBe(1);
  expect(Math.min(uses('key-one'), uses('key-two'))).toBeGreaterThanOrEqual(3);
});

it('hands over to the fallback model while the first is down', async () => {
  const { user, simulator, texts, translate } = await scene({ down: 'simulator' });
  expect((await translate('--fallback-model', 'spare')).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
  expect(new Set(simulator.requests.map(({ body }) => body.model))).toEqual(new Set(['simulator', 'spare']));
});

it('goes on with running jobs after a restart, and leaves paused ones paused', async () => {
  const { user, simulator } = await scene();
  const gate = holdAfter(simulator, 0);
  const first = await user.serve();
  let client = new Client({ url: first.url });
  const [running, paused] = await Promise.all(
    [1, 2].map((seed) => submit(client, simulator, film(10, seed))),
  );
  await until(() => gate.held() === 2);
  await client.act(paused.id, 'pause');
  await first.kill();
  gate.open();

  client = new Client({ url: (await user.serve()).url });
  expect((await client.watch(running.id)).status).toBe('published');
  expect([(await client.job(paused.id)).status, simulator.stats.calls]).toEqual(['paused', 3]);
  await client.resume(paused.id);
  expect((await client.watch(paused.id)).status).toBe('published');
});
