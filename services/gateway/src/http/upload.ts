import { isRecording } from '#planning';
import { looksLikeMedia } from '#providers/media/signature';
import { sha256, withScratchFolder, type ObjectStore } from '#runtime';
import { PayloadTooLargeException } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** A file of a form, in memory or on the disk. */
export interface Upload {
  name: string;
  sha256: string;
  size: number;
  read(): Promise<{ name: string; bytes: Buffer }>;
  isRecording(): Promise<boolean>;
  putIn(store: ObjectStore, key: string): Promise<void>;
  /** The path is good only until `use` ends. */
  withFile<T>(use: (path: string) => Promise<T>): Promise<T>;
}

const LARGEST_READ_WHOLE = 2 ** 30;

export async function holdUpload(name: string, stream: Readable): Promise<Upload> {
  const bytes = Buffer.concat((await stream.toArray()) as Buffer[]);
  return {
    name,
    sha256: sha256(bytes),
    size: bytes.length,
    read: () => Promise.resolve({ name, bytes }),
    isRecording: () => Promise.resolve(looksLikeMedia(bytes)),
    putIn: (store, key) => store.put(key, bytes),
    withFile: (use) =>
      withScratchFolder(async (folder) => {
        const path = join(folder, 'upload');
        await writeFile(path, bytes);
        return use(path);
      }),
  };
}

export async function saveUpload(name: string, stream: Readable, path: string): Promise<Upload> {
  const hash = createHash('sha256');
  const file = createWriteStream(path);
  await pipeline(
    stream,
    async function* (chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        hash.update(chunk);
        yield chunk;
      }
    },
    file,
  );
  const size = file.bytesWritten;
  return {
    name,
    sha256: hash.digest('hex'),
    size,
    async read() {
      if (size > LARGEST_READ_WHOLE)
        throw new PayloadTooLargeException(`${name} is over the limit of 1 GiB for a file of this kind.`);
      return { name, bytes: await readFile(path) };
    },
    isRecording: () => isRecording(path),
    putIn: (store, key) => store.putFile(key, path),
    withFile: (use) => use(path),
  };
}
