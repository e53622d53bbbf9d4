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

  it('previews a release, mends it, and approves the edition that is shown', async () => {
    const { id, halt } = await office.translated(
      'treatise.txt',
      'Hieme nautae in portu manent, quod mare periculosum est.',
      {
        from: 'la',
        to: 'en',
        title: 'On Sailing',
        author: 'Marcus Nauta',
        video: true,
        voiceEngine: 'espeak',
        post: true,
        release: 'folder',
      },
    );
    expect(halt).toBeNull();
    const release = () => office.client.request(`v1/jobs/${id}/release`);
    const { page, troubles, press, follow, sees } = await visit(office.browser, `${office.url}#/jobs/${id}`);
    await follow('Open the release');
    await page.locator('.document').getByText('Marcus Nauta').waitFor();
    await page.waitForFunction(() => document.querySelector('video')?.duration > 0);
    await expectAccessible(page, 'release');
    await expectAccessible((await visit(office.browser, page.url(), PHONE)).page, 'release');

    const staged = await release();
    await ffmpeg('color=teal:s=64x36', '-frames:v', '1', office.user.path('picture.png'));
    await page.getByLabel('Author').fill('Julia Nauta');
    await page.locator('[type=file]').setInputFiles(office.user.path('picture.png'));
    await page.locator('.document').getByText('Julia Nauta').waitFor();
    await press('Approve');
    const shown = await page.getByRole('dialog').locator('code').textContent();
    expect(office.user.has('site')).toBe(false);
    await press('Approve and release');
    await sees('Approved by');
    await until(async () => (await release()).state === 'released', 'the release');

    const released = await release();
    const thumbnail = ({ files }) => files.find(({ role }) => role === 'thumbnail').sha256;
    expect(released).toMatchObject({ edition: shown, details: { author: 'Julia Nauta' } });
    expect(thumbnail(released)).not.toBe(thumbnail(staged));
    expect([office.user.has('site'), troubles]).toEqual([true, []]);
  });
});
