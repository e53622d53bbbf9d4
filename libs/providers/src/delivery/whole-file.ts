import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';

/** `path` keeps its old content until all of the new is on the disk. */
export async function writeWholeFile(
  path: string,
  content: () => Iterable<string> | AsyncIterable<Uint8Array>,
  mode?: number,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}.partial`);
  try {
    await pipeline(content(), createWriteStream(draft, { mode, flush: true }));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Removes what a kill left half written. */
export async function removeDrafts(folder: string): Promise<void> {
  const drafts = (await readdir(folder)).filter((name) => /^\.[\da-f-]{36}\.partial$/.test(name));
  await Promise.all(drafts.map((name) => rm(join(folder, name), { force: true })));
}
