import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { startCollector } from '../stand-ins/collector.js';
import { cueTexts, invented, sentences, srt } from '../support/film.js';
import { describeWith } from '../support/programs.js';
import { holdAfter, scene } from '../support/scene.js';
import { SERVER_PROGRAMS, startServers } from '../support/servers.js';
import { until } from '../support/until.js';
import { workspace } from '../support/workspace.js';

const NAMES = ['gateway', 'ingest', 'transcribe', 'translate', 'review', 'publish'];

describeWith([...SERVER_PROGRAMS, 'curl'], 'separate services on NATS, PostgreSQL and MinIO', () => {
  let servers, collector, cluster, services;
  const curl = async (path, ...more) =>
    (
      await execa('curl', ['-sS', '--fail-with-body', ...more, services.gateway.url + path], {
        stripFinalNewline: false,
      })
    ).stdout;

  beforeAll(async () => {
    [servers, collector] = await Promise.all([startServers(), startCollector()]);
    cluster = workspace({ ...servers.settings, ...collector.settings });
    services = Object.fromEntries(
      await Promise.all(NAMES.map(async (name) => [name, await cluster.service(name)])),
    );
  });
  afterAll(async () => {
    await cluster.remove();
    await Promise.all([servers.stop(), collector.close()]);
  });

  it('give the bytes of embedded mode, under one trace', async () => {
    const { user, simulator, translate } = await scene({ cues: 300 });
    await translate();
    const fields = [
      `file=@${user.path('film.en.srt')}`,
      'to=nl',
      'engine=openai',
      'model=simulator',
      'preset=fast',
      `baseUrl=${simulator.url}`,
    ];
    const { id, traceId } = JSON.parse(await curl('/v1/jobs', ...fields.flatMap((field) => ['-F', field])));
    expect(await curl(`/v1/jobs/${id}/events`)).toContain('"status":"published"');
    expect(await curl(`/v1/jobs/${id}/outputs/nl`)).toBe(user.read('film.nl.srt'));

    await until(
      () => new Set(collector.spans.map(({ service }) => service)).size === NAMES.length - 1,
      'spans of every service',
    );
    expect(new Set(collector.spans.map((span) => span.traceId))).toEqual(new Set([traceId]));
  });

  it('finish a job whose worker was killed', async () => {
    const { user, simulator, command } = await scene();
    const texts = sentences(200, 5);
    user.write('film.en.srt', srt(texts));
    const gate = holdAfter(simulator, 2);
    const running = user.start(command('--server', services.gateway.url, '--concurrency', '2'));
    await until(() => gate.held() === 2);
    await services.translate.kill();
    gate.open();
    services.translate = await cluster.service('translate');
    expect((await running.ended).status).toBe(0);
    expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
    expect(
      simulator.stats.calls - new Set(simulator.requests.map(({ body }) => JSON.stringify(body))).size,
    ).toBe(2);
  });

  it('answer bad requests and foreign pages with problem documents', async () => {
    const status = (...words) => curl(...words).catch(({ stdout }) => JSON.parse(stdout).status);
    expect(await status('/v1/jobs/nothing')).toBe(404);
    expect(await status('/v1/jobs', '-F', 'to=nl')).toBe(400);
    expect(await status('/v1/jobs', '-H', 'Host: elsewhere.example')).toBe(403);
    expect(await status('/v1/jobs', '-H', 'Origin: https://elsewhere.example')).toBe(403);
  });

  it('stop cleanly when told to', async () => {
    const ends = await Promise.all(Object.values(services).map((service) => service.kill('SIGTERM')));
    expect(ends.map(({ status }) => status)).toEqual(NAMES.map(() => 0));
  });
});
