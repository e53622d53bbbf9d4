import { BadInput, codeOf } from '#contracts';
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { extname } from 'node:path';
import type { Delivery, FileRole, Release, ReleaseFile } from './port.js';
import { bytes, cut } from './wording.js';

const STEM_BYTES = 200;
const LONGEST_SLUG = 70;

export const MANIFEST = 'release.json';

export function fingerprint(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

export function fileOf({ files }: Release, role: FileRole): ReleaseFile | undefined {
  return files.find((file) => file.role === role);
}

/** One path segment that every file system, URL and site generator takes as it is. */
export function publicName({ name, role }: ReleaseFile): string {
  const plain = name.normalize().replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-');
  const ending = /^\.\w{1,10}$/.test(extname(plain)) ? extname(plain) : '';
  const stem = plain.slice(0, plain.length - ending.length).replace(/^[._-]+/, '');
  return (cut(stem, STEM_BYTES, bytes) || role) + ending;
}

/** The files that a target takes, once it is sure that there are some and that none would replace another. */
export function namedFiles(files: readonly ReleaseFile[]): readonly ReleaseFile[] {
  if (files.length === 0) throw new BadInput('The release has no file for this target; add its edition.');
  const names = new Set([MANIFEST]);
  for (const name of files.map(publicName)) {
    if (names.has(name.toLowerCase()))
      throw new BadInput(`Two of the release's files would be called ${name}; rename one.`);
    names.add(name.toLowerCase());
  }
  return files;
}

/** Proves that a file holds the bytes that the release names, and returns their MD5. */
export async function verifyFile(file: ReleaseFile, signal?: AbortSignal): Promise<string> {
  const [sha256, md5] = [createHash('sha256'), createHash('md5')];
  const stream = createReadStream(file.path, { signal, highWaterMark: 2 ** 20 });
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      sha256.update(chunk);
      md5.update(chunk);
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw new BadInput(`${publicName(file)} cannot be read (${codeOf(error)}); prepare the release again.`);
  }
  if (sha256.digest('hex') !== file.sha256.toLowerCase() || stream.bytesRead !== file.size) {
    throw new BadInput(`${publicName(file)} has changed since the release was prepared; prepare it again.`);
  }
  return md5.digest('hex');
}

export function verifyFiles(files: readonly ReleaseFile[], signal?: AbortSignal): Promise<string[]> {
  return Promise.all(files.map((file) => verifyFile(file, signal)));
}

/** The name of the release's folder or item. It is a valid Archive.org identifier. */
export async function placeOf(release: Release, { memo }: Delivery): Promise<string> {
  const remembered = (await memo.get()) as { place?: string } | null | undefined;
  if (remembered?.place) return remembered.place;
  const bare = `${release.title} ${release.author}`.normalize('NFKD').replace(/\p{M}/gu, '');
  const wordsIn = (text: string) => text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const slug = wordsIn(bare).join('-').slice(0, LONGEST_SLUG);
  return wordsIn(`${slug} ${release.language.slice(0, 12)} ${fingerprint(release.id).slice(0, 10)}`).join(
    '-',
  );
}

/** Fixes the place before anything is written there, so that a title mended later makes no second one. */
export async function claimPlace(release: Release, delivery: Delivery): Promise<string> {
  const place = await placeOf(release, delivery);
  await delivery.memo.set({ ...((await delivery.memo.get()) as object | undefined), place });
  return place;
}

/** Folders and buckets have no page of their own, so a link to the release leads to its edition. */
export async function fileAddress(base: string, release: Release, delivery: Delivery, file?: ReleaseFile) {
  const linked = file ?? fileOf(release, 'edition');
  return `${base}/${await placeOf(release, delivery)}/${linked ? encodeURIComponent(publicName(linked)) : MANIFEST}`;
}

export function manifestOf(release: Release): string {
  const { title, originalTitle, author, date, description, attribution, language, links } = release;
  const files = release.files.map((file) => ({
    role: file.role,
    name: publicName(file),
    sha256: file.sha256,
    size: file.size,
  }));
  return `${JSON.stringify({ title, originalTitle, author, date, description, attribution, language, files, links }, null, 2)}\n`;
}
