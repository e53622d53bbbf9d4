import { codeOf, messageOf } from '#contracts/errors';
import { PGlite } from '@electric-sql/pglite';
import { fsyncSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { PreparedStatements } from './pglite-statements.js';

/** With no text, it closes the database. */
export interface Request {
  id: number;
  connection: number;
  text?: string;
  params?: readonly unknown[];
}
export type Response = { id: number } & (
  { rows: unknown[] } | { error: { message: string; code: string | undefined } }
);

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
const statements = new PreparedStatements(database);

async function answer({ id, text, params = [] }: Request): Promise<Response> {
  try {
    if (text !== undefined) return { id, rows: await statements.run(text, params) };
    await database.close();
    return { id, rows: [] };
  } catch (error) {
    return { id, error: { message: messageOf(error), code: codeOf(error) } };
  }
}

// Requests wait on this thread, so that the database need not idle while the other thread is busy.
const waiting: Request[] = [];
/** PGlite has one session, so a connection that has begun a transaction is served alone until that ends. */
let inTransaction: number | undefined;
let serving = false;

async function serve(): Promise<void> {
  serving = true;
  while (!database.closed) {
    const next = waiting.findIndex(({ connection }) => connection === (inTransaction ?? connection));
    if (next < 0) break;
    const request = waiting.splice(next, 1)[0]!;
    const response = await answer(request);
    inTransaction = !database.closed && database.isInTransaction() ? request.connection : undefined;
    parentPort!.postMessage(response);
  }
  serving = false;
}

parentPort!.on('message', (request: Request) => {
  waiting.push(request);
  if (!serving) void serve();
});
