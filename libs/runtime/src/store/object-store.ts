import type { JobRef } from '#contracts';
import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';

/** An object is either whole or absent. Reading an absent one rejects. */
export abstract class ObjectStore {
  abstract put(key: string, bytes: Uint8Array): Promise<void>;
  abstract putFile(key: string, path: string): Promise<void>;
  abstract get(key: string): Promise<Buffer>;
  /** `end` is inclusive, as in an HTTP range. */
  abstract open(key: string, range?: { start: number; end: number }): Promise<Readable>;
  /** Runs `use` on the object as a local file, for programs that must seek. The file must not be changed. */
  abstract withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T>;
  /** The keys of all objects under a folder, or in the store. */
  abstract list(folder?: string): AsyncIterable<string>;
  abstract remove(keys: readonly string[]): Promise<void>;
  /** Removes every object under a key that names a folder. */
  abstract removeAll(folder: string): Promise<void>;
  /** Rejects if the store cannot be used. */
  abstract check(): Promise<void>;
}

export function sha256(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Safe as a folder's name on any system, also where letter case is ignored. */
function segment(name: string): string {
  return /^[a-z0-9-]+$/.test(name) ? name : `_${sha256(name).slice(0, 24)}`;
}

export function jobKey({ tenant, project, id }: JobRef, ...parts: string[]): string {
  return [segment(tenant), segment(project), 'jobs', segment(id), ...parts].join('/');
}
