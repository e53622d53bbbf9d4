import { profileSchema, type Brief, type Document, type Editorial, type Job, type JobRef } from '#contracts';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { jobKey, ObjectStore, sha256 } from '../store/object-store.js';
import { fromUnitJson, toUnitJson } from '../store/unit-json.js';

const CACHED_BYTES = 64 * 2 ** 20;

const entryOf = (bytes: Buffer) => ({ value: fromUnitJson<unknown>(bytes), bytes: bytes.length });

/** JSON objects named by their content. Every batch reads its job's document, so they are kept parsed. */
@Injectable()
export class Documents {
  private readonly cache = new LRUCache<string, { value: unknown; bytes: number }>({
    max: 256,
    maxSize: CACHED_BYTES,
    // Even the largest must stay, or each of its batches would parse it again.
    sizeCalculation: ({ bytes }) => Math.min(bytes, CACHED_BYTES / 2),
    ignoreFetchAbort: true,
    fetchMethod: async (key) => entryOf(await this.store.get(key)),
  });

  constructor(private readonly store: ObjectStore) {}

  /** Returns the key. */
  async save(job: JobRef, kind: string, value: object): Promise<string> {
    const bytes = toUnitJson(value);
    const key = jobKey(job, `${kind}-${sha256(bytes)}.json`);
    await this.store.put(key, bytes);
    this.cache.set(key, { value, bytes: bytes.length });
    return key;
  }

  async saveBytes(job: JobRef, kind: string, bytes: Uint8Array): Promise<string> {
    const key = jobKey(job, `${kind}-${sha256(bytes)}`);
    await this.store.put(key, bytes);
    return key;
  }

  /** The result is shared, and must not be changed. */
  async load<T>(key: string): Promise<T> {
    return (await this.cache.fetch(key))!.value as T;
  }

  /** Like `load`, for a caller that has read the bytes to check them. */
  parse<T>(key: string, bytes: Buffer): T {
    const entry = this.cache.get(key) ?? entryOf(bytes);
    this.cache.set(key, entry);
    return entry.value as T;
  }

  of(job: Job): Promise<Document & { language: string }> {
    return this.load(job.document!.key);
  }

  briefOf(job: Job): Promise<Brief> {
    return this.load(job.brief!);
  }

  async editorialOf(job: Job): Promise<Editorial> {
    const { editorial, replayOf: id = job.id } = job.settings;
    return editorial
      ? this.load(jobKey({ ...job, id }, `editorial-${editorial}.json`))
      : { glossary: [], profile: profileSchema.parse({}) };
  }
}
