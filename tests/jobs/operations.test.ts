import { expect, it } from '@jest/globals';
import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { cueTexts, sentences, srt } from '../support/film.js';
import { describeWith } from '../support/programs.js';
import { scene } from '../support/scene.js';

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

it('accounts for a job, prunes it, and deletes all that it stored but its place in the ledger', async () => {
  const { user, simulator, translate } = await scene({ preset: 'standard' });
  const [{ id, cost, traceId }] = (await translate('--price', '1,5')).json.jobs;
  const ask = async (...words) => (await user.run([...words, '--json'])).json;
  expect((await ask('spending', '--by', 'stage')).rows.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['brief', 'translate', 'audit']),
  );
  expect((await ask('history', id)).lines.map(({ service }) => service)).toEqual(
    expect.arrayContaining(['ingest', 'translate', 'review', 'publish']),
  );
  expect(user.read(`home/traces/${traceId}.jsonl`)).toContain('"service":"dragoman-publish"');
  expect(user.read(`home/traces/${traceId}.jsonl`)).toContain('"dragoman.prompt":"translate@1"');

  expect([await ask('prune', '--days', '1'), await ask('prune', '--days', '0')]).toEqual([
    { count: 0 },
    { count: 1 },
  ]);
  expect((await ask('validate', id)).valid).toBe(true);
  await ask('delete', id);
  expect([
    filesUnder(user.path('home/objects')),
    filesUnder(user.path('home/traces')),
    (await ask('memory')).entries,
  ]).toEqual([[], [], []]);
  expect((await ask('spending', '--by', 'project')).rows).toMatchObject([
    { usd: expect.closeTo(cost.usd, 9), calls: simulator.stats.calls },
  ]);
});

it('lists a failed step, and takes it up again', async () => {
  const { user, simulator, translate } = await scene({ cues: 8, key: 'another' });
  const [{ id }] = (await translate()).json.jobs;
  expect((await user.run(['steps', '--json'])).json.steps).toMatchObject([
    { job: id, error: expect.stringContaining('key') },
  ]);
  delete simulator.options.key;
  expect((await user.run(['steps', '--retry', '--json'])).json.jobs).toEqual([id]);
  expect((await user.run(['resume', id])).status).toBe(0);
});

it('takes a folder, and leaves its own outputs out the next time', async () => {
  const { user, engine } = await scene();
  for (const episode of [10, 2]) user.write(`season/ep${episode}.en.srt`, srt(sentences(5, episode)));
  user.write('season/cover.jpg', Buffer.alloc(100, 1));
  for (const to of ['nl', 'de']) {
    const { json } = await user.run(['translate', 'season', '--to', to, ...engine, '--json']);
    expect(json.jobs.flatMap(({ outputs }) => outputs)).toEqual(
      [2, 10].map((episode) => user.path(`season/ep${episode}.${to}.srt`)),
    );
  }

  const mend = (name) => user.write(name, `${user.read(name)}\n`);
  const dryRun = (...words) => user.run(['translate', 'season', ...words, ...engine, '--dry-run', '--json']);
  mend('season/ep2.nl.srt');
  expect((await user.run(['translate', 'season', '--to', 'nl', ...engine])).stderr).toMatch(
    /Leaving out season.ep2\.nl\.srt[^]*has changed since/,
  );
  expect((await dryRun('--to', 'fr')).json.jobs).toMatchObject([{ language: 'en' }, { language: 'en' }]);
  mend('season/ep10.nl.srt');
  expect((await dryRun('--to', 'fr')).json.error).toContain('one work in two languages');
  expect((await dryRun('--to', 'fr', '--from', 'en')).json.jobs).toHaveLength(2);
  for (const name of ['vol.md', 'vol.vi.md']) user.write(`season/${name}`, sentences(5).join(' '));
  expect((await dryRun('--to', 'fr', '--from', 'en')).json.jobs).toHaveLength(4);
});

it('converts, checks and merges with no job', async () => {
  const { user, texts, translate } = await scene();
  await user.run(['convert', 'film.en.srt', '--format', 'vtt']);
  expect((await user.run(['inspect', 'film.en.vtt', '--json'])).json.units.map(({ text }) => text)).toEqual(
    texts,
  );
  await translate();
  expect((await user.run(['check', 'film.en.srt', 'film.nl.srt'])).status).toBe(0);
  user.write('theirs.nl.srt', srt(cueTexts(user.read('film.nl.srt')).with(20, texts[20])));
  expect(await user.run(['check', 'film.en.srt', 'theirs.nl.srt'])).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/at 0:02:20[^]*weaker/),
  });

  const rows = async (command, row) =>
    JSON.parse(
      (
        await user.run([
          command,
          '--rows',
          user.write('rows.jsonl', `${JSON.stringify({ id: 1, ...row })}\r\n`),
        ])
      ).stdout,
    );
  const pair = { from: 'en', to: 'es', source: 'The ship left the harbour in 1952 with all of its crew.' };
  const [right, wrong] = [1952, 1953].map(
    (year) => `El barco salió del puerto en ${year} con toda su tripulación.`,
  );
  expect(await rows('check', { ...pair, target: wrong })).toMatchObject({ id: 1, blocked: true });
  expect(
    await rows('pick', {
      ...pair,
      candidates: [
        { system: 'a', text: wrong },
        { system: 'b', text: right },
      ],
    }),
  ).toEqual({ id: 1, system: 'b' });
  const words = (text) => text.split(' ').map((each) => ({ text: each }));
  expect(
    await rows('merge', {
      language: 'en',
      engines: { a: words('the red boat'), b: words('the bed boat'), c: words('the red goat') },
    }),
  ).toMatchObject({ text: 'the red boat' });
});

describeWith(['bash'], 'completion', () => {
  it.each([
    ['glossary ap', 'approve'],
    ['translate x --bi', '--bilingual'],
    ['nar', 'narrate'],
    ['translate x --preset th', 'thorough'],
  ])('completes "%s"', async (typed, word) => {
    const { user } = await scene();
    const script = `${(await user.run(['completion', 'bash'])).stdout}COMP_WORDS=(dragoman ${typed}); COMP_CWORD=${typed.split(' ').length}; _dragoman; echo $COMPREPLY`;
    expect((await execa('bash', ['-c', script])).stdout).toBe(word);
  });
});
