import { findTarget, signIn } from '#providers/delivery/index';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startYouTube } from '../../stand-ins/youtube.js';
import { delivery, failure, release, scratch } from './releases.js';

const youtube = findTarget('youtube');
const open = (url) => fetch(url);
let service, path;

beforeEach(async () => {
  service = await startYouTube();
  path = join(scratch(), 'youtube.json');
});
afterEach(() => service.close());

it('signs in with PKCE, ignores a redirect with another state, and writes a file for the owner alone', async () => {
  const settings = { ...service.settings, DRAGOMAN_HOME: dirname(path) };
  expect(() => youtube.check(settings)).toThrow('dragoman sign-in youtube');
  const afterStray = async (url) => {
    const stray = await fetch(`${new URL(url).searchParams.get('redirect_uri')}/?code=stale&state=old`);
    expect(stray.status).toBe(400);
    await open(url);
  };
  expect(await signIn({ settings, open: afterStray })).toBe(path);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  await youtube.stage(release(), delivery(settings));
  expect(service.videos.size).toBe(1);
});

it.each([
  ['consent is refused', () => (service.consent = 'deny'), 'access_denied'],
  ['the scope is withheld', () => (service.consent = 'partial'), 'allow all'],
  ['the token endpoint fails', () => service.answer(/token/, { status: 500 }), '500'],
  [
    'no refresh token comes',
    () => service.answer(/token/, { body: { access_token: 'a' } }),
    'lasting access',
  ],
])('keeps the old credentials when %s', async (_, arrange, reason) => {
  const settings = service.signedIn(path);
  const before = readFileSync(path);
  arrange();
  await expect(signIn({ settings, open })).rejects.toThrow(reason);
  expect([readFileSync(path), readdirSync(dirname(path))]).toEqual([before, ['youtube.json']]);
});

it('stops waiting when it is aborted', async () => {
  const stop = new AbortController();
  const error = await failure(
    signIn({ settings: service.settings, path, open: () => stop.abort(), signal: stop.signal }),
  );
  expect(error.name).toBe('AbortError');
});

it('names the way to renew an expired sign-in, leaves the file alone, and goes on once renewed', async () => {
  const context = delivery({ ...service.signedIn(path), YOUTUBE_CLIENT_ID: undefined });
  await youtube.stage(release(), context);
  const before = readFileSync(path);
  service.revoke();
  for (const step of [
    () => youtube.stage(release(), context),
    () => youtube.goPublic(release(), context),
    () => youtube.unstage(context),
  ]) {
    await expect(step()).rejects.toMatchObject({
      fault: 'key',
      message: expect.stringContaining('`dragoman sign-in youtube`'),
    });
  }
  expect(readFileSync(path)).toEqual(before);
  await signIn({ settings: context.settings, open });
  await youtube.goPublic(release(), context);
  expect([service.uploaded.length, service.everPublic.length]).toEqual([1, 1]);
});

it('renews an access token that is about to lapse', async () => {
  service.tokenSeconds = 60;
  await youtube.stage(release(), delivery(service.signedIn(path)));
  expect(service.count(/token/)).toBe(service.count(/youtube/));
});

it('sends no credentials to an origin that is not trusted', async () => {
  const settings = { ...service.signedIn(path), DRAGOMAN_TRUSTED_ORIGINS: '' };
  await expect(youtube.stage(release(), delivery(settings))).rejects.toThrow('DRAGOMAN_TRUSTED_ORIGINS');
  await expect(signIn({ settings, open })).rejects.toThrow('DRAGOMAN_TRUSTED_ORIGINS');
  expect(service.requests).toEqual([]);
});
