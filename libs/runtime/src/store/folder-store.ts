import { codeOf } from '#contracts/errors';
import { constants } from 'node:fs';
import { access, copyFile, mkdir, open, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { Readable } from 'node:stream';
import { writeAtomically } from '../atomic-file.js';
import { ObjectStore } from './object-store.js';

export class FolderStore extends ObjectStore {
  constructor(private readonly root: string) {
    super();
  }

  put(key: string, bytes: Uint8Array): Promise<void> {
    return this.write(key, (partial) => writeFile(partial, bytes));
  }

  putFile(key: string, path: string): Promise<void> {
    return this.write(key, (partial) => copyFile(path, partial, constants.COPYFILE_FICLONE));
  }

  get(key: string): Promise<Buffer> {
    return readFile(join(this.root, key));
  }

  async open(key: string, range?: { start: number; end: number }): Promise<Readable> {
    return (await open(join(this.root, key))).createReadStream(range);
  }

  async withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T> {
    await access(join(this.root, key));
    return use(join(this.root, key));
  }

  async *list(folder = ''): AsyncIterable<string> {
    const entries = await readdir(join(this.root, folder), { withFileTypes: true }).catch((error: Error) =>
      codeOf(error) === 'ENOENT' ? [] : Promise.reject(error),
    );
    for (const entry of entries.filter(({ name }) => !name.endsWith('.partial'))) {
      const key = posix.join(folder, entry.name);
      if (entry.isDirectory()) yield* this.list(key);
      else yield key;
    }
  }

  async remove(keys: readonly string[]): Promise<void> {
    for (const key of keys) await rm(join(this.root, key), { force: true });
  }

  removeAll(folder: string): Promise<void> {
    return rm(join(this.root, folder), { recursive: true, force: true });
  }

  async check(): Promise<void> {
    await mkdir(this.root, { recursive: true });
    await access(this.root, constants.W_OK);
  }

  private async write(key: string, fill: (partial: string) => Promise<void>): Promise<void> {
    const path = join(this.root, key);
    await mkdir(dirname(path), { recursive: true });
    await writeAtomically(path, fill);
  }
}
