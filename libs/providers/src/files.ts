import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdtemp, open, readdir, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Has `fill` write a file beside `path`, which takes that name only once it is whole and on the disk. */
export async function writeAtomically(path: string, fill: (partial: string) => Promise<void>): Promise<void> {
  await writeByWayOf(join(dirname(path), `.dragoman-${randomUUID()}.partial`), path, fill);
}

/** The same, for a writer that cares what the partial file is called. */
export async function writeByWayOf<T>(
  partial: string,
  path: string,
  fill: (partial: string) => Promise<T>,
): Promise<T> {
  try {
    const result = await fill(partial);
    const file = await open(partial, 'r+');
    await file.sync().finally(() => file.close());
    await rename(partial, path);
    return result;
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}

/** Removes what a kill left of `writeAtomically`. */
export async function removePartials(folder: string): Promise<void> {
  const partials = (await readdir(folder)).filter((name) => /^\.dragoman-[\da-f-]{36}\.partial$/.test(name));
  await Promise.all(partials.map((name) => rm(join(folder, name), { force: true })));
}

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'dragoman-'));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }));
}
