import { randomUUID } from 'node:crypto';
import { mkdtemp, open, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Has `fill` write a file beside `path`, which takes that name only once it is whole and on the disk. */
export async function writeAtomically(path: string, fill: (partial: string) => Promise<void>): Promise<void> {
  const partial = join(dirname(path), `.dragoman-${randomUUID()}.partial`);
  try {
    await fill(partial);
    const file = await open(partial, 'r+');
    await file.sync().finally(() => file.close());
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}

export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'dragoman-'));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }));
}
