import { accountOf } from '#providers/delivery/archive/archive';
import { gitIn } from '#providers/delivery/git/program';
import { remoteOf } from '#providers/delivery/git/remote';
import { bucketOf, clientOf } from '#providers/delivery/s3';
import { YouTubeApi } from '#providers/delivery/youtube/api';
import { youtube } from '#providers/delivery/youtube/youtube';
import { hashOfFile } from '#providers/files';
import { execa } from 'execa';
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unlessAnyIsSet, type Contract } from './contract.js';

async function trialRelease(folder) {
  const path = join(folder, 'trial.mp4');
  await execa('ffmpeg', [
    '-nostdin',
    '-f',
    'lavfi',
    '-i',
    'testsrc=duration=2:size=256x144',
    '-pix_fmt',
    'yuv420p',
    path,
  ]);
  const video = {
    role: 'video',
    name: 'trial.mp4',
    path,
    sha256: await hashOfFile(path),
    size: (await stat(path)).size,
  };
  const wording = {
    title: 'Trial upload',
    author: 'Dragoman',
    description: 'Safe to delete.',
    attribution: 'Made by a test.',
  };
  return { id: 'trial', language: 'en', links: {}, files: [video], ...wording };
}

/** YouTube lists a new video late. */
async function stageOnceListed(release, delivery) {
  for (;;) {
    try {
      return await youtube.stage(release, delivery);
    } catch (error) {
      if (error.fault !== 'busy') throw error;
      await sleep(error.retryAfterMs ?? 5000, undefined, { signal: delivery.signal });
    }
  }
}

/** Only YouTube has a private state, so the others' contracts write nothing. */
export const targetContracts: Contract[] = [
  {
    name: 'release s3',
    lacks: (settings) => unlessAnyIsSet(settings, 'DRAGOMAN_RELEASE_S3_URL'),
    async run({ settings }) {
      const bucket = bucketOf(settings);
      assert.ok(
        await (await clientOf(bucket)).bucketExists(bucket.name),
        `There is no bucket ${bucket.name}.`,
      );
    },
  },
  {
    name: 'release archive',
    lacks: (settings) => unlessAnyIsSet(settings, 'IA_ACCESS_KEY_ID'),
    async run({ settings, signal }) {
      const { base, keys } = accountOf(settings);
      const headers = { authorization: `LOW ${keys.join(':')}` };
      const reply = await fetch(`${base}/?check_auth=1`, { headers, signal, redirect: 'error' });
      assert.ok(reply.ok && (await reply.json()).authorized, 'Archive.org did not accept the keys.');
    },
  },
  {
    name: 'release youtube',
    lacks: ({ DRAGOMAN_YOUTUBE_CREDENTIALS: path, DRAGOMAN_HOME: home }) =>
      path || (home && existsSync(join(home, 'youtube.json'))) ? undefined : '`dragoman sign-in youtube`',
    async run({ settings, folder, signal }) {
      let remembered;
      const memo = { get: () => remembered, set: async (json) => void (remembered = json) };
      const delivery = { settings, memo, signal };
      try {
        const { url } = await stageOnceListed(await trialRelease(folder), delivery);
        const query = { part: 'status', id: new URL(url).searchParams.get('v') };
        const [video] = await new YouTubeApi(delivery).list('videos', query);
        assert.equal(video.status.privacyStatus, 'private');
      } finally {
        // With no signal, so that the video goes even when time has run out.
        await youtube.unstage({ settings, memo });
      }
    },
  },
  {
    name: 'release git',
    lacks: (settings) => unlessAnyIsSet(settings, 'DRAGOMAN_GIT_URL'),
    async run({ settings, folder, signal }) {
      const remote = remoteOf(settings);
      const git = gitIn(folder, remote, signal);
      await git(['init', '--bare', '--quiet']);
      const commit = await git(['commit-tree', await git(['mktree'])], 'Trial');
      // A dry run needs the right to write, and sends nothing.
      await git([
        'push',
        '--dry-run',
        '--no-verify',
        '--',
        remote.url,
        `${commit}:refs/heads/dragoman-trial`,
      ]);
    },
  },
];
