import { findTarget } from '#providers/delivery/index';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { wantedOf } from '../../../libs/providers/src/delivery/youtube/video.js';
import { startYouTube, youtubeError } from '../../stand-ins/youtube.js';
import { delivery, failure, file, release, scratch } from './releases.js';

const youtube = findTarget('youtube');
const CHUNK = /^PUT \/upload\/youtube\/v3\/videos/;
const LONG = randomBytes(9 * 2 ** 20 + 17);
const long = release({ files: [file('video', 'long.mp4', LONG)] });
let service, settings, context;
const only = () => (expect(service.videos.size).toBe(1), [...service.videos.values()][0]);

beforeEach(async () => {
  service = await startYouTube();
  settings = service.signedIn(join(scratch(), 'youtube.json'));
  context = delivery(settings);
});
afterEach(() => service.close());

describe('staging', () => {
  it('uploads a private video with its thumbnail and captions', async () => {
    const { url, notes } = await youtube.stage(release(), context);
    expect(only()).toMatchObject({
      snippet: { title: 'On Old Age – Cicero', tags: [] },
      status: { privacyStatus: 'private', containsSyntheticMedia: true },
      thumbnail: Buffer.from('the thumbnail'),
      captions: [{ content: expect.stringContaining('O Titus') }],
    });
    expect([url, await youtube.address(release(), context)]).toEqual(
      Array(2).fill(`https://www.youtube.com/watch?v=${only().id}`),
    );
    expect([notes, service.everPublic]).toEqual([[], []]);
  });

  it('resumes after a kill from the byte that the service names', async () => {
    const kill = new AbortController();
    const held = service.hold(CHUNK, { after: true });
    service.keepAtMost = 3 * 2 ** 20;
    const killed = failure(youtube.stage(long, { ...context, signal: kill.signal }));
    await held.reached;
    expect(context.memo.get().session).toContain('upload_id');
    kill.abort();
    expect((await killed).name).toBe('AbortError');
    service.keepAtMost = Infinity;
    const progress = [];
    await youtube.stage(long, { ...context, onProgress: (sent) => progress.push(sent) });
    expect(only().bytes.equals(LONG)).toBe(true);
    expect([service.sessions.size, progress]).toEqual([1, [3 * 2 ** 20, LONG.length]]);
  });

  it.each([true, false])('makes one video when the session has expired (upload ended: %s)', async (after) => {
    service.drop(CHUNK, { after });
    await failure(youtube.stage(release(), context));
    service.expireSessions();
    await youtube.stage(release(), context);
    expect(service.uploaded).toHaveLength(1);
  });

  it('says when the account has no channel', async () => {
    service.answer(/^POST \/upload/, youtubeError(401, 'youtubeSignupRequired'));
    await expect(youtube.stage(release(), context)).rejects.toThrow('has no YouTube channel');
  });

  it('mends the same video, and sends only what changed', async () => {
    await youtube.stage(release(), context);
    await youtube.stage(
      release({ author: 'M. Tullius Cicero', files: [file('thumbnail', 'b.png', 'another')] }),
      context,
    );
    expect(only()).toMatchObject({
      snippet: { title: 'On Old Age – M. Tullius Cicero' },
      thumbnail: Buffer.from('another'),
    });
    expect([service.count(CHUNK), service.count(/upload.*captions/)]).toEqual([1, 1]);
    await youtube.stage(release({ files: [file('captions', 'b.srt', 'mended')] }), context);
    expect(only().captions).toMatchObject([{ content: 'mended' }]);
  });

  it('replaces the video when its hash changes', async () => {
    await youtube.stage(release(), context);
    await youtube.stage(release({ files: [file('video', 'b.mp4', 'a new cut')] }), context);
    expect(only()).toMatchObject({
      bytes: Buffer.from('a new cut'),
      thumbnail: expect.anything(),
      captions: [{}],
    });
  });

  it('waits for a video that is not listed yet, and uploads again only one that is long gone', async () => {
    await youtube.stage(release(), context);
    service.videos.clear();
    await expect(youtube.stage(release(), context)).rejects.toMatchObject({ fault: 'busy' });
    await context.memo.set({ ...context.memo.get(), uploadedAt: 0 });
    await youtube.stage(release(), context);
    expect(only().captions).toHaveLength(1);
  });

  it('notes that an unverified channel takes no thumbnail', async () => {
    service.verified = false;
    expect((await youtube.stage(release(), context)).notes).toEqual([
      expect.stringContaining('verify the channel'),
    ]);
  });

  it('deletes what was staged, even if its id was never seen', async () => {
    service.drop(CHUNK, { after: true });
    await failure(youtube.stage(release(), context));
    only();
    await youtube.unstage(context);
    await youtube.unstage(context);
    expect(service.videos.size).toBe(0);
  });

  it.each([
    [403, 'quotaExceeded', 'credit'],
    [400, 'uploadLimitExceeded', 'credit'],
    [403, 'rateLimitExceeded', 'busy'],
    [403, 'forbidden', 'rejected'],
    [401, 'authError', 'key'],
    [503, 'backendError', 'passing'],
  ])('reports %i %s as %s, with no retry', async (status, reason, fault) => {
    service.answer(/^POST \/upload/, youtubeError(status, reason));
    await expect(youtube.stage(release(), context)).rejects.toMatchObject({ fault });
    expect(service.count(/upload/)).toBe(1);
  });

  it.each([
    ['Video Uploads per day', 'credit'],
    ['Queries per minute', 'busy'],
  ])('reports a 429 for %s as %s', async (limit, fault) => {
    service.answer(
      /^POST \/upload/,
      youtubeError(429, 'rateLimitExceeded', `Quota exceeded for limit '${limit}'.`),
    );
    await expect(youtube.stage(release(), context)).rejects.toMatchObject({ fault });
  });

  it('sends no token to an upload address that is not trusted', async () => {
    const other = await startYouTube();
    service.answer(/^POST \/upload/, { headers: { location: `${other.url}/upload` } });
    const error = await failure(youtube.stage(release(), context)).finally(other.close);
    expect([error.fault, other.requests]).toEqual(['rejected', []]);
  });
});

describe('going public', () => {
  const approved = release({
    links: { archive: 'https://archive.org/details/x', folder: 'file:///private' },
  });

  it('shows the world only the approved author and links', async () => {
    await youtube.stage(release({ author: 'Seneca' }), context);
    await youtube.goPublic(approved, context);
    await youtube.goPublic(approved, context);
    const description =
      'A dialogue on growing old.\n\nOn Old Age (Cato Maior de Senectute), Cicero, 44 BC\n\nTranslated and narrated by machine.\n\nhttps://archive.org/details/x';
    expect(service.everPublic).toEqual([{ id: only().id, title: 'On Old Age – Cicero', description }]);
    expect(only().status).toMatchObject({ containsSyntheticMedia: true, embeddable: true });
  });

  it('keeps the video private if the approved wording does not read back', async () => {
    await youtube.stage(release({ author: 'Seneca' }), context);
    service.answer(/^PUT .*part=snippet/, { body: {} });
    await expect(youtube.goPublic(approved, context)).rejects.toThrow('stays private');
    expect(service.everPublic).toEqual([]);
  });

  it.each([
    ['uploaded', 'busy'],
    ['rejected', 'rejected'],
  ])('keeps a video private while it is %s', async (uploadStatus, fault) => {
    await youtube.stage(release(), context);
    only().status.uploadStatus = uploadStatus;
    await expect(youtube.goPublic(approved, context)).rejects.toMatchObject({ fault });
    expect(service.everPublic).toEqual([]);
  });

  it('refuses a video other than the staged one', async () => {
    await youtube.stage(release(), context);
    await expect(youtube.goPublic(long, context)).rejects.toThrow('not been staged');
  });

  it('neither stages over nor deletes a released video', async () => {
    await youtube.stage(release(), context);
    await youtube.goPublic(release(), context);
    await expect(youtube.stage(release({ author: 'Seneca' }), context)).rejects.toThrow('already public');
    await expect(youtube.unstage(context)).rejects.toThrow('already public');
    expect(only().snippet.title).toContain('Cicero');
  });

  async function releaseThroughFault() {
    let faults = 0;
    for (const step of [
      () => youtube.stage(release({ author: 'Seneca' }), context),
      () => youtube.goPublic(approved, context),
    ]) {
      await step().catch(() => (faults++, step()));
    }
    expect([faults, service.uploaded.length, only().captions.length]).toEqual([1, 1, 1]);
    expect(service.everPublic).toMatchObject([{ title: 'On Old Age – Cicero' }]);
  }

  it.each([...Array(13).keys()])('releases once when the reply to request %i is lost', (skip) => {
    service.drop(/./, { skip, after: true });
    return releaseThroughFault();
  });

  it.each([1, 2, 3, 4, 5, 6, 7])('releases once when killed at write %i of the memo', (write) => {
    context = delivery(settings, write);
    return releaseThroughFault();
  });
});

describe('wording', () => {
  it('fits any text to the limits, with the attribution whole', () => {
    const text = (maxLength) =>
      fc.string({
        unit: fc.oneof(fc.constantFrom('<', '>', '\n', ' '), fc.string({ unit: 'grapheme', maxLength: 1 })),
        maxLength,
        size: 'max',
      });
    const fits = (title, author, description) => {
      const { snippet } = wantedOf(release({ title: `T${title}`, author: `A${author}`, description }));
      expect(snippet.title.length).toBeLessThanOrEqual(100);
      expect(Buffer.byteLength(snippet.description)).toBeLessThanOrEqual(5000);
      expect(snippet.title + snippet.description).not.toMatch(/[<>]|\p{Cs}/u);
      expect(snippet.description).toMatch(/narrated by machine\.$/);
    };
    fc.assert(fc.property(text(200), text(100), text(4000), fits), { seed: 8, numRuns: 20 });
  });

  it('shortens a long title and keeps the author', () => {
    expect(wantedOf(release({ title: 'Word '.repeat(40) })).snippet.title).toMatch(/Word… – Cicero$/);
  });

  it.each([
    [{ attribution: 'x'.repeat(5000) }, 'shorten the attribution'],
    [{ author: ' ' }, 'no author'],
    [{ files: [file('thumbnail', 'a.webp', 'x')] }, 'JPEG or PNG'],
  ])('refuses what cannot be fitted, with no network (%#)', (fields, reason) => {
    expect(() => youtube.check(settings, release(fields))).toThrow(reason);
    expect(service.requests).toEqual([]);
  });
});
