import { expect, it } from '@jest/globals';
import { cueTexts } from '../support/film.js';
import { scene } from '../support/scene.js';

it('never lets a budget lapse for want of a price', async () => {
  const { user, simulator, translate } = await scene();
  await translate('--price', '1000,1000', '--max-cost', '0.001');
  expect(await translate()).toMatchObject({ status: 2, stderr: expect.stringContaining('needs a price') });
  user.write('dragoman.yaml', 'monthlyBudget: 5');
  expect((await translate('--project', 'other')).stderr).toContain('monthly budget');
  expect(simulator.stats.calls).toBe(0);
});

it("does not let a folder's settings send the user's key elsewhere", async () => {
  const { user, simulator, translate } = await scene({ settings: { OPENAI_API_KEY: 'mine' } });
  user.write('dragoman.yaml', `trusted-origins: ${simulator.url}`);
  expect(await translate()).toMatchObject({ status: 2, stderr: expect.stringContaining('may not set') });
  expect(simulator.stats.calls).toBe(0);
});

it("does not save a report over a user's file", async () => {
  const { user, translate } = await scene();
  const [{ id }] = (await translate()).json.jobs;
  user.write('report.md', 'Mine');
  expect((await user.run(['report', id, '--out', '.'])).status).toBe(2);
  expect([user.read('report.md'), user.has('report.html')]).toEqual(['Mine', false]);
});

it('keeps both corrections when two people import copies of one export', async () => {
  const { user, translate } = await scene();
  const [{ id }] = (await translate()).json.jobs;
  const exported = user.read((await user.run(['export', id, '--json'])).json.outputs[0]);
  const before = cueTexts(user.read('film.nl.srt'));
  for (const unit of [0, 2]) {
    let seen = 0;
    const edited = exported.replace(/<target[^>]*>/g, (tag) => (seen++ === unit ? `${tag}Ja. ` : tag));
    expect((await user.run(['import', id, user.write('copy.xlf', edited)])).status).toBe(0);
  }
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(
    before.map((text, i) => (i === 0 || i === 2 ? `Ja. ${text}` : text)),
  );
});

it('takes a revert from a fresh export, and keeps a newer edit from an old one', async () => {
  const { user, translate } = await scene({ cues: 8 });
  const [{ id }] = (await translate()).json.jobs;
  const exported = async () =>
    user.read((await user.run(['export', id, '--json', '--force'])).json.outputs[0]);
  const take = (xliff) => user.run(['import', id, user.write('copy.xlf', xliff)]);
  const first = () => cueTexts(user.read('film.nl.srt'))[0];
  const machines = first();
  const old = (await exported()).replace(/<target[^>]*>/, '$&Ja. ');
  await take(old);
  await take((await exported()).replace('>Ja. ', '>'));
  expect(first()).toBe(machines);
  expect((await take(old)).stderr).toContain('edited after this file was exported: cue-1');
  expect(first()).toBe(machines);
});

it("does not put an older job's output over another's corrections", async () => {
  const { user, translate } = await scene({ cues: 8 });
  await translate();
  await translate('--job-id', 'second');
  const edits = user.write('edits.json', JSON.stringify([{ id: 'cue-1', text: 'Dit schreef een mens.' }]));
  await user.run(['approve', 'second', '--edits', edits]);
  expect(await translate()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('corrections from job second'),
  });
  expect((await translate('--job-id', 'third')).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))[0]).toBe('Dit schreef een mens.');
});

it('says why a pruned job cannot be replayed', async () => {
  const { user, translate } = await scene({ cues: 8 });
  const [{ id }] = (await translate()).json.jobs;
  await user.run(['prune', '--days', '0']);
  expect(await user.run(['replay', id])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('pruned'),
  });
});
