import { findTarget } from '#providers/delivery/index';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { ARCHIVE_ERRORS, startArchive } from '../../stand-ins/archive.js';
import { delivery, failure, file, release } from './releases.js';

const archive = findTarget('archive');
let service, context;
const only = () => (expect(service.items.size).toBe(1), [...service.items.values()][0]);

beforeEach(async () => {
  service = await startArchive();
  context = delivery(service.settings);
});
afterEach(() => service.close());

it('knows its address before anything is sent, then makes one item there', async () => {
  archive.check(service.settings, release());
  const address = await archive.address(release(), context);
  expect(service.requests).toEqual([]);
  expect(await archive.goPublic(release(), context)).toBe(address);
  await archive.goPublic(release(), context);
  expect(address).toBe(`https://archive.org/details/${[...service.items.keys()][0]}`);
  expect(service.everPublic.map((each) => each.file)).toEqual([
    'Old-Age.en.epub',
    'old-age.m4b',
    'old-age.mp4',
    'old-age.srt',
    'cover.jpg',
  ]);
  expect(only()).toMatchObject({
    derives: 1,
    metadata: { mediatype: 'audio', creator: 'Cicero', language: 'English' },
  });
});

it('keeps text as text in headers and in the description', async () => {
  const fields = {
    title: '老年について\r\nx-archive-meta-noindex: 1',
    author: 'uri(%41)',
    description: `<b>1 & 2</b>\n${'語'.repeat(9000)}`,
  };
  await archive.goPublic(release(fields), context);
  const { title, creator, description, noindex } = only().metadata;
  expect([title, creator, noindex]).toEqual([
    '老年について x-archive-meta-noindex: 1',
    'uri(%41)',
    undefined,
  ]);
  expect(description).toMatch(/^&lt;b&gt;1 &amp; 2&lt;\/b&gt;<br>語+…<br>.*by machine\.$/);
});

it.each([0, 1, 2, 3, 4])(
  'makes one item when the reply for file %i is lost and the title is then mended',
  async (skip) => {
    service.drop(/node=1/, { skip, after: true });
    await expect(archive.goPublic(release(), context)).rejects.toMatchObject({ fault: 'passing' });
    await archive.goPublic(release({ title: 'Cato the Elder' }), context);
    expect([only().files.size, only().metadata.title]).toEqual([5, 'Cato the Elder']);
  },
);

it.each([
  ['slowDown', 'busy'],
  ['spam', 'rejected'],
  ['taken', 'rejected'],
])('reports %s as %s, with no retry', async (name, fault) => {
  service.answer(/PUT/, ARCHIVE_ERRORS[name]);
  await expect(archive.goPublic(release(), context)).rejects.toMatchObject({ fault });
  expect(service.requests).toHaveLength(1);
});

it('reports wrong keys', async () => {
  const wrong = delivery({ ...service.settings, IA_SECRET_ACCESS_KEY: 'wrong' });
  await expect(archive.goPublic(release(), wrong)).rejects.toMatchObject({ fault: 'key' });
});

it('does not follow a redirect to an origin that is not trusted', async () => {
  const other = await startArchive();
  service.redirectTo = other.url;
  const error = await failure(archive.goPublic(release(), context)).finally(other.close);
  expect([error.fault, other.requests]).toEqual(['rejected', []]);
});

it('sends nothing if any file has changed since it was approved', async () => {
  const thumbnail = file('thumbnail', 'cover.jpg', 'approved');
  writeFileSync(thumbnail.path, 'replaced');
  await expect(archive.goPublic(release({ files: [thumbnail] }), context)).rejects.toThrow(
    'cover.jpg has changed',
  );
  expect(service.requests).toEqual([]);
});
