import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { startDeepgram } from '../stand-ins/deepgram.js';
import { describeWith } from '../support/programs.js';
import { until } from '../support/until.js';
import { expectAccessible } from './accessible.js';
import { PHONE, visit } from './browser.js';
import { openOffice } from './office.js';

const ffmpeg = (source, ...words) => execa('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', source, ...words]);

describeWith(['chromium', 'ffmpeg', 'espeak-ng'], 'media in the web app', () => {
  let office;
  let deepgram;
  beforeAll(async () => {
    deepgram = await startDeepgram();
    office = await openOffice({ ...deepgram.settings, DRAGOMAN_RELEASE_FOLDER: 'site' });
  });
  afterAll(() => Promise.all([office.close(), deepgram.close()]));

  it('takes the player to the cue under review', async () => {
    await ffmpeg('anoisesrc=d=12:a=0.3:r=8000', office.user.path('talk.wav'));
    const { id } = await office.translated('talk.wav', readFileSync(office.user.path('talk.wav')), {
      review: 'always',
    });
    const [, second] = (await office.client.review(id, 'nl').page({ show: 'all' })).units;
    const { page, troubles, press } = await visit(
      office.browser,
      `${office.url}#/jobs/${id}/review/nl?show=all`,
    );
    await press('Next passage');
    await page.waitForFunction((seconds) => {
      const { readyState, currentTime } = document.querySelector('video');
      return readyState > 0 && Math.abs(currentTime - seconds) < 0.01;
    }, second.start / 1000);
    await expectAccessible(page, 'review-recording');
    expect([second.start > 0, troubles]).toEqual([true, []]);
  });

  it('takes a treatise from the form to a release, mends it, and approves the edition that is shown', async () => {
    const { user, simulator } = office;
    const { page, troubles, press, follow, sees } = await visit(office.browser, `${office.url}#/new`);
    // Some of these waits hold a whole encode.
    page.setDefaultTimeout(90_000);
    const choose = async (button, name) => {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(button)]);
      await chooser.setFiles(user.path(name));
    };
    user.write('treatise.txt', 'Hieme nautae in portu manent, quod mare periculosum est.');
    user.write(
      'notes.md',
      'Marcus Nauta wrote at Ostia in 120, as [the harbour records](https://example.org/ostia) show, and Pliny Minor knew the work well.',
    );
    await ffmpeg('color=red:s=64x64', '-frames:v', '1', user.path('cover.png'));
    await ffmpeg('color=teal:s=64x36', '-frames:v', '1', user.path('picture.png'));

    await choose('Choose files', 'treatise.txt');
    await page.getByLabel('From', { exact: true }).fill('Latin');
    await page.getByLabel('Into').fill('English');
    await page.getByText('Narration and release').click();
    await page.getByLabel('Title').fill('On Sailing');
    await page.getByLabel('Author').fill('Marcus Nauta');
    await page.getByLabel('Voice').selectOption('eSpeak NG');
    for (const box of ['An audiobook', 'A video', 'A researched post', 'Folder'])
      await page.getByLabel(box).check();
    await choose('Choose a picture', 'notes.md');
    await sees('cannot be read as a picture');
    await choose('Choose a picture', 'cover.png');
    await sees('cover.png');
    simulator.options.noSearch = true;
    await press('Start translating');

    await sees('or add “Your own research”.');
    await follow('Change and start again');
    await choose('Choose a dossier', 'notes.md');
    await page.getByLabel('Remove notes.md').waitFor();
    await expectAccessible(page, 'start-again');
    await press('Start translating');
    await follow('Open the release');
    await page.locator('.document').getByText('Marcus Nauta').waitFor();
    await sees('rests on your own research');
    await page.locator('video').evaluate((video) => video.play());
    // The video plays, with the red cover on its left.
    await page.waitForFunction(() => {
      const video = document.querySelector('video');
      const canvas = new OffscreenCanvas(9, 9).getContext('2d');
      canvas.drawImage(video, 0, 0, 9, 9);
      const [red, green] = canvas.getImageData(2, 4, 1, 1).data;
      return video.currentTime > 0 && red - green > 200;
    });
    await expectAccessible(page, 'release');
    await expectAccessible((await visit(office.browser, page.url(), PHONE)).page, 'release');

    const [{ id }] = (await office.client.jobs({ limit: 1 })).jobs;
    const release = () => office.client.request(`v1/jobs/${id}/release`);
    const staged = await release();
    await page.getByLabel('Author').fill('Julia Nauta');
    await choose('Change the thumbnail', 'picture.png');
    await page.locator('.document').getByText('author: "Julia Nauta"').waitFor();
    await press('Approve');
    const shown = await page.getByRole('dialog').locator('code').textContent();
    expect(user.has('site')).toBe(false);
    await press('Approve and release');
    await sees('Approved by');
    await until(async () => (await release()).state === 'released', 'the release');

    const released = await release();
    const thumbnail = ({ files }) => files.find(({ role }) => role === 'thumbnail').sha256;
    expect(released).toMatchObject({
      edition: shown,
      details: { author: 'Julia Nauta', description: expect.stringContaining('by Julia Nauta') },
    });
    expect(thumbnail(released)).not.toBe(thumbnail(staged));
    expect([user.has('site'), troubles]).toEqual([true, []]);
  });
});
