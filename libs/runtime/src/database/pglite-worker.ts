import { codeOf, messageOf } from '#contracts/errors';
import { PGlite } from '@electric-sql/pglite';
import { fsyncSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';

/** A query, or null to close. */
export type Request = { text: string; params: unknown[] } | null;
export type Response = { rows: unknown[] } | { error: { message: string; code: string | undefined } };

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

const SETTINGS = [
  'fsync=on',
  'wal_sync_method=fsync',
  'shared_buffers=16MB',
  'max_wal_size=64MB',
  'min_wal_size=2MB',
];

async function open(dataDir: string): Promise<PGlite> {
  const startParams = [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const database = await PGlite.create({ dataDir, startParams, initDbStartParams: ['--wal-segsize=1'] });
  // PGlite's file system has no fsync of its own, so a power cut could take committed work with it.
  (database.Module.NODEFS as unknown as NodeFileSystem).stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
  return database;
}

const database = await open(workerData as string);

async function answer(request: Request): Promise<Response> {
  try {
    if (request) return { rows: (await database.query(request.text, request.params)).rows };
    await database.close();
    return { rows: [] };
  } catch (error) {
    return { error: { message: messageOf(error), code: codeOf(error) } };
  }
}

parentPort!.on(
  'message',
  (request: Request) => void answer(request).then((response) => parentPort!.postMessage(response)),
);
