import { once } from 'node:events';
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../package-files.js';
import type { Pool } from './database.js';
import type { Request, Response } from './pglite-worker.js';

/** Copying a database that was made at build time is ten times as quick as making one. */
function seedFromImage(folder: string): void {
  const image = packageFile('dist/database-image');
  if (existsSync(folder) || !existsSync(image)) return;
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  cpSync(image, partial, { recursive: true, filter: (path) => !path.endsWith('.keep') });
  renameSync(partial, folder);
}

/**
 * PGlite on a thread of its own, so that it starts while the services load and never starves their sockets.
 * It has one connection, handed out in turn. The caller holds the data folder's lock.
 */
export function pglitePool(folder: string): Pool {
  seedFromImage(folder);
  const worker = new Worker(packageFile('dist/pglite-worker.js'), { workerData: folder, execArgv: [] });
  let crash: Error | undefined;
  worker.on('error', (error) => {
    crash = new Error(`The database in ${folder} stopped: ${error.message}`);
  });
  let queue = Promise.resolve();

  async function send<Row>(request: Request): Promise<Row[]> {
    if (crash) throw crash;
    worker.postMessage(request);
    const [response] = (await once(worker, 'message').catch(() => Promise.reject(crash!))) as [Response];
    if ('error' in response)
      throw Object.assign(new Error(response.error.message), { code: response.error.code });
    return response.rows as Row[];
  }

  const pool: Pool = {
    async connect() {
      const turn = queue;
      let release!: () => void;
      queue = new Promise((resolve) => (release = resolve));
      await turn;
      return { query: (text, params = []) => send({ text, params: [...params] }), release: () => release() };
    },
    async close() {
      const connection = await pool.connect();
      if (!crash) await send(null);
      crash ??= new Error('The database is closed.');
      connection.release();
      await worker.terminate();
    },
  };
  return pool;
}
