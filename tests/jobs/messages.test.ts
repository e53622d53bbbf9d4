import { expect, it } from '@jest/globals';
import { sentences, srt } from '../support/film.js';
import { scene } from '../support/scene.js';

it('totals a season, and says how its glossary was read, before any call', async () => {
  const { user, engine } = await scene({ cues: 8 });
  user.write('second.en.srt', srt(sentences(8, 2)));
  user.write('terms.csv', 'Marlowe,Marlowe');
  const dryRun = ['translate', '.', '--to', 'nl,de', '--glossary', 'terms.csv', '--dry-run', ...engine];
  expect(await user.run(dryRun)).toMatchObject({
    stdout: expect.stringContaining('All 2 files: about'),
    stderr: expect.stringMatching(/1 term for Dutch, 1 term for German/),
  });
  user.write('terms.csv', 'whale,walvis');
  expect(await user.run(dryRun)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('which language "walvis" is in'),
  });
  user.write('terms.csv', 'en,fr\nwhale,baleine');
  expect(await user.run(dryRun)).toMatchObject({ status: 2, stderr: expect.stringContaining('no Dutch') });
});

it('does not call a held job a failure, or seem to pay for it twice', async () => {
  const { translate } = await scene({ cues: 8 });
  const run = () => translate('--review', 'always', '--price', '1,2');
  const { stderr } = await run();
  expect(stderr).toMatch(/held for your review[^]*dragoman review \w+ --all[^]*dragoman approve/);
  expect(stderr).not.toMatch(/withheld|failure/);
  expect((await run()).stderr).toContain('none of it in this run');
});

it('gives a prepared profile its language, and names the file that an edit has broken', async () => {
  const { user, engine } = await scene({ cues: 8 });
  await user.run(['profile', 'prepare', 'film.en.srt', '--to', 'nl', '--name', 'p', ...engine.slice(0, -2)]);
  const dryRun = () =>
    user.run(['translate', 'film.en.srt', '--profile', 'p', '--dry-run', '--json', ...engine]);
  expect((await dryRun()).json.jobs[0].to).toEqual(['nl']);
  expect(
    (
      await user.run([
        'translate',
        'film.en.srt',
        '--profile',
        'p',
        '--goal',
        'polish',
        '--dry-run',
        '--json',
        ...engine,
      ])
    ).json.jobs[0].to,
  ).toEqual(['en']);
  user.write('home/profiles/p/terms.yaml', '- source: [whale');
  expect((await dryRun()).stderr).toContain('terms.yaml cannot be read');
});
