import { dialects } from '#providers';
import { withScratchFolder } from '#providers/files';
import { afterEach, expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { startScripted } from '../stand-ins/archive-and-youtube.js';
import { startArchive } from '../stand-ins/archive.js';
import { startAssemblyAi } from '../stand-ins/assemblyai.js';
import { completion, startChat } from '../stand-ins/chat.js';
import { startDeepgram } from '../stand-ins/deepgram.js';
import { startImageModel } from '../stand-ins/image.js';
import { startSpeechmatics } from '../stand-ins/speechmatics.js';
import { startTranscription } from '../stand-ins/transcription.js';
import { startDeepgramVoice, startSpeechServer } from '../stand-ins/voice.js';
import { startYouTube } from '../stand-ins/youtube.js';
import { describeWith } from '../support/programs.js';
import { runContracts } from './contract.js';
import { engineContracts } from './engines.js';
import { targetContracts } from './targets.js';

const contracts = [...engineContracts, ...targetContracts];
const [PASSED, FAILED] = ['1 passed, 0 failed, 0 skipped', '0 passed, 1 failed, 0 skipped'];

let standIn;
afterEach(() => standIn?.close());

/** One at a time: a stand-in's key would also set off that provider's other contracts, at its real address. */
async function run(name, settings) {
  const lines = [];
  await runContracts(
    contracts.filter((each) => each.name === name),
    settings,
    (line) => lines.push(line),
  );
  return lines;
}

const passed = (name) => [`passed  ${name}`, PASSED];
const failed = (cause) => [expect.stringContaining(cause), FAILED];

it('skips every contract by name when nothing is set', async () => {
  const lines = [];
  expect(await runContracts(contracts, {}, (line) => lines.push(line))).toBe(true);
  expect(lines).toContain('skipped chat gemini: needs GEMINI_API_KEY');
  expect(lines.at(-1)).toBe(`0 passed, 0 failed, ${contracts.length} skipped`);
});

it.each(dialects)('chat $id passes a translation, and fails anything else', async ({ id, keyName }) => {
  standIn = await startChat();
  const settings = {
    [keyName]: standIn.key,
    DRAGOMAN_ENGINE: id,
    DRAGOMAN_MODEL: 'm',
    DRAGOMAN_BASE_URL: standIn.baseUrl,
    DRAGOMAN_TRUSTED_ORIGINS: standIn.url,
  };
  expect(await run(`chat ${id}`, settings)).toEqual(passed(`chat ${id}`));
  standIn.next.push(completion({ content: null }, 'length'));
  expect(await run(`chat ${id}`, settings)).toEqual(failed('cut-off'));
});

it('release archive checks the keys, and uploads nothing', async () => {
  standIn = await startArchive();
  expect(await run('release archive', standIn.settings)).toEqual(passed('release archive'));
  expect(await run('release archive', { ...standIn.settings, IA_SECRET_ACCESS_KEY: 'x' })).toEqual(
    failed('keys'),
  );
  expect(standIn.count(/^PUT/)).toBe(0);
});

it('release s3 only looks for the bucket', async () => {
  standIn = await startScripted(({ line }) => ({ status: line === 'HEAD /books' ? 200 : 404 }));
  const at = (bucket) => ({
    DRAGOMAN_RELEASE_S3_URL: `${standIn.url.replace('//', '//a:b@')}/${bucket}?region=us-east-1`,
  });
  expect(await run('release s3', at('books'))).toEqual(passed('release s3'));
  expect(await run('release s3', at('absent'))).toEqual(failed('no bucket'));
});

describeWith(['espeak-ng', 'ffmpeg', 'git'], 'with programs', () => {
  it.each([
    ['speech assemblyai', startAssemblyAi],
    ['speech deepgram', startDeepgram],
    ['speech speechmatics', startSpeechmatics],
    ['speech openai', startTranscription],
    ['voice deepgram', startDeepgramVoice],
    ['voice openai', startSpeechServer],
    ['image openai', startImageModel],
  ])('%s passes, and fails without its key', async (name, start) => {
    standIn = await start();
    expect(await run(name, standIn.settings)).toEqual(passed(name));
    expect(await run(name, { ...standIn.settings, DRAGOMAN_TRUSTED_ORIGINS: '' })).toEqual(failed('the key'));
  });

  it('release youtube leaves no video, even when it fails', () =>
    withScratchFolder(async (folder) => {
      standIn = await startYouTube();
      const settings = standIn.signedIn(join(folder, 'youtube.json'));
      expect(await run('release youtube', settings)).toEqual(passed('release youtube'));
      standIn.uploadStatus = 'rejected';
      expect(await run('release youtube', settings)).toEqual(failed('turned the video down'));
      expect([standIn.uploaded.length, standIn.videos.size, standIn.everPublic]).toEqual([2, 0, []]);
    }));

  it('release git pushes nothing', () =>
    withScratchFolder(async (folder) => {
      const git = (...args) => execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8' });
      git('init', '--bare', '--quiet');
      expect(await run('release git', { DRAGOMAN_GIT_URL: folder })).toEqual(passed('release git'));
      expect(git('for-each-ref')).toBe('');
      expect(await run('release git', { DRAGOMAN_GIT_URL: join(folder, 'absent') })).toEqual(
        failed('git failed'),
      );
    }));
});
