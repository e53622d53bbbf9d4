import { BadInput, codeOf } from '#contracts';
import { s3Transport } from '#providers/remote/s3-transport';
import { Client } from 'minio';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { withScratchFolder } from '../atomic-file.js';
import { diskFull } from '../database/disk-reserve.js';
import { ObjectStore } from './object-store.js';

/** The client holds a part in memory while it is sent. */
const PART_BYTES = 8 * 2 ** 20;

function rethrow(error: unknown): never {
  throw codeOf(error) === 'XMinioStorageFull' ? diskFull() : error;
}

/** MinIO or any S3, addressed as `http(s)://ACCESS:SECRET@host:port/bucket?region=R`. */
export class S3Store extends ObjectStore {
  private readonly client: Client;
  private readonly bucket: string;

  constructor(address: string) {
    super();
    const url = new URL(address);
    if (!/^https?:$/.test(url.protocol)) {
      throw new BadInput('DRAGOMAN_S3_URL must look like http://ACCESS:SECRET@host:9000/bucket.');
    }
    this.bucket = url.pathname.split('/')[1] || 'dragoman';
    this.client = new Client({
      endPoint: url.hostname,
      ...(url.port && { port: Number(url.port) }),
      useSSL: url.protocol === 'https:',
      accessKey: decodeURIComponent(url.username),
      secretKey: decodeURIComponent(url.password),
      region: url.searchParams.get('region') ?? undefined,
      partSize: PART_BYTES,
      transport: s3Transport,
    });
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.client
      .putObject(this.bucket, key, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
      .catch(rethrow);
  }

  async putFile(key: string, path: string): Promise<void> {
    await this.client.fPutObject(this.bucket, key, path).catch(rethrow);
  }

  async get(key: string): Promise<Buffer> {
    return buffer(await this.open(key));
  }

  open(key: string, range?: { start: number; end: number }): Promise<Readable> {
    if (!range) return this.client.getObject(this.bucket, key);
    return this.client.getPartialObject(this.bucket, key, range.start, range.end - range.start + 1);
  }

  withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T> {
    return withScratchFolder(async (folder) => {
      const path = join(folder, 'object');
      await pipeline(await this.open(key), createWriteStream(path));
      return use(path);
    });
  }

  async *list(folder?: string): AsyncIterable<string> {
    for await (const { name } of this.client.listObjectsV2(this.bucket, folder ? `${folder}/` : '', true))
      yield name as string;
  }

  async remove(keys: readonly string[]): Promise<void> {
    // S3 lists the keys that it refused inside a 200. The client's type for them is one level too deep.
    const refusals = (await this.client.removeObjects(this.bucket, [...keys])) as {
      Key: string;
      Code: string;
    }[];
    const kept = refusals.find(({ Code }) => Code !== 'NoSuchKey');
    if (kept) throw new Error(`The store did not delete ${kept.Key} (${kept.Code}).`);
  }

  async removeAll(folder: string): Promise<void> {
    const keys: string[] = [];
    for await (const key of this.list(folder)) keys.push(key);
    await this.remove(keys);
  }

  async check(): Promise<void> {
    if (await this.client.bucketExists(this.bucket)) return;
    await this.client.makeBucket(this.bucket).catch((error: unknown) => {
      if (codeOf(error) !== 'BucketAlreadyOwnedByYou') throw error;
    });
  }
}
