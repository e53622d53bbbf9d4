import { expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { cueTexts, invented, sentences, srt } from '../support/film.js';
import { describeWith } from '../support/programs.js';
import { scene } from '../support/scene.js';

const times = (file) => file.match(/.* --> .*/g);

it('publishes every cue, and buys nothing for a second run or another job of the same file', async () => {
  const { user, simulator, texts, translate } = await scene({ cues: 200 });
  const { status, json, stderr } = await translate('--price', '1,2');
  expect(status).toBe(0);
  expect(stderr.split('\n')[0]).toMatch(/openai \(simulator\)/);
  const { promptTokens, completionTokens } = simulator.stats;
  expect(json.jobs).toMatchObject([
    {
      status: 'published',
      outputs: [user.path('film.nl.srt')],
      units: { translatable: 200, approved: 200, exported: 200 },
      cost: { usd: expect.closeTo((promptTokens + 2 * completionTokens) / 1e6, 9) },
    },
  ]);
  const output = user.read('film.nl.srt');
  expect(cueTexts(output)).toEqual(invented(texts));
  expect(times(output)).toEqual(times(user.read('film.en.srt')));

  simulator.reset();
  expect((await translate()).json.jobs[0].id).toBe(json.jobs[0].id);
  expect((await translate('--job-id', 'again', '--out', 'again')).status).toBe(0);
  expect(user.read('again/film.nl.srt')).toBe(output);
  expect(simulator.stats.calls).toBe(0);
});

it('sends only the changed cues of an edited source, and shares nothing between projects', async () => {
  const { user, simulator, texts, translate } = await scene();
  await translate();
  const edited = texts
    .with(10, 'This line was changed a little later.')
    .toSpliced(40, 0, 'And this one is new to the film.');
  user.write('film.en.srt', srt(edited));
  simulator.reset();
  expect((await translate()).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(edited));
  const sent = () =>
    simulator.requests.flatMap(({ body }) => body.messages[1].content.match(/(?<=^\d+\|).*/gm));
  expect(sent().sort()).toEqual([edited[40], edited[10]]);

  simulator.reset();
  await translate('--project', 'other');
  expect(new Set(sent()).size).toBe(edited.length);
});

it('takes several files and languages, with defaults from the environment, .env and dragoman.yaml', async () => {
  const { user, engine } = await scene({ cues: 8 });
  user.write(
    'two é.vtt',
    `WEBVTT\n\nNOTE stays\n\nx\n00:01.000 --> 00:05.000 line:10%\n<v Ann>${sentences(1, 2)}</v>\n\n00:06.000 --> 00:09.000\n${sentences(1, 3)}\n`,
  );
  user.write('dragoman.yaml', 'to: [French, DE]\nout: from-yaml\nproject: from-yaml\n');
  user.write('.env', 'DRAGOMAN_OUT=from-dotenv\nDRAGOMAN_PROJECT=from-dotenv\n');
  const { status, json } = await user.run(['translate', 'film.en.srt', 'two é.vtt', ...engine, '--json'], {
    DRAGOMAN_OUT: 'out',
  });
  expect(status).toBe(0);
  expect(json.jobs.flatMap(({ outputs }) => outputs)).toEqual(
    ['film.fr.srt', 'film.de.srt', 'two é.fr.vtt', 'two é.de.vtt'].map((name) => user.path('out', name)),
  );
  expect(json.jobs[0].project).toBe('from-dotenv');
  expect(user.read('out/two é.de.vtt')).toContain(
    'NOTE stays\n\nx\n00:01.000 --> 00:05.000 line:10%\n<v Ann>',
  );
});

it('replaces a file that it did not write only with --force, and says so before any call', async () => {
  const { user, simulator, translate } = await scene({ cues: 8 });
  user.write('film.nl.srt', 'my own work');
  expect(await translate()).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect([simulator.stats.calls, user.read('film.nl.srt')]).toEqual([0, 'my own work']);
  expect((await translate('--force')).status).toBe(0);
  user.write('film.nl.srt', `${user.read('film.nl.srt')}\nmy correction`);
  expect((await translate()).status).toBe(2);
});

it('shows a file and an estimate without a call or a database', async () => {
  const { user, simulator, texts, translate } = await scene();
  const { json } = await user.run(['inspect', 'film.en.srt', '--json']);
  expect(json).toMatchObject({
    format: 'srt',
    language: 'en',
    units: texts.map((text, i) => ({ text, start: i * 7000 })),
  });
  expect((await translate('--dry-run', '--price', '1,1')).json.jobs[0].estimate.usd).toBeGreaterThan(0);
  expect([simulator.stats.calls, user.has('home/database')]).toEqual([0, false]);
});

it('waits over its estimate, pauses at its budget without passing it, and goes on when it is raised', async () => {
  const { user, simulator, texts, translate } = await scene({ cues: 400 });
  const [job] = (await translate('--price', '10,10', '--max-cost', '0.1')).json.jobs;
  expect([job.halt.cause, simulator.stats.calls]).toEqual(['estimate', 0]);
  const paused = await user.run(['resume', job.id]);
  expect(paused).toMatchObject({
    status: 4,
    stderr: expect.stringContaining(`dragoman resume ${job.id} --max-cost`),
  });
  const spent = ((simulator.stats.promptTokens + simulator.stats.completionTokens) * 10) / 1e6;
  expect(spent).toBeGreaterThan(0.03);
  expect(spent).toBeLessThanOrEqual(0.1);
  expect((await user.run(['resume', job.id, '--max-cost', '5'])).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
});

it('sends a key only to an origin that is trusted, and shows it nowhere', async () => {
  const key = 'sk-secret-1234567890';
  const { user, simulator, command } = await scene({
    cues: 8,
    key: 'another',
    settings: { OPENAI_API_KEY: key, DRAGOMAN_LOG_LEVEL: 'debug' },
  });
  expect((await user.run(command())).stderr).toContain('DRAGOMAN_TRUSTED_ORIGINS');
  expect(JSON.stringify(simulator.requests)).not.toContain(key);
  const trusted = { DRAGOMAN_TRUSTED_ORIGINS: simulator.url };
  const wrong = await user.run(command(), trusted);
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringContaining('check OPENAI_API_KEY') });
  expect(wrong.stdout + wrong.stderr + (await user.run(['doctor'])).stdout).not.toContain(key);
  simulator.options.key = key;
  expect((await user.run(command(), trusted)).status).toBe(0);
});

describeWith(['apertium'], 'with Apertium', () => {
  it('translates the sample with no key, keeping its tags', async () => {
    const { user } = await scene();
    user.write('sample.srt', readFileSync('samples/lighthouse.en.srt'));
    const { status, stderr } = await user.run(['translate', 'sample.srt', '--to', 'Spanish']);
    expect([status, stderr.split('\n')[0]]).toEqual([0, expect.stringContaining('apertium')]);
    expect(user.read('sample.es.srt')).toMatch(/<i>El viento [^<]+<\/i>[^]*mi madre/);
  });

  it('names the pairs that it has when it lacks one', async () => {
    const { user } = await scene();
    const refused = await user.run(['translate', 'film.en.srt', '--to', 'ja']);
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no English to Japanese pair.*en to es/),
    });
  });
});
