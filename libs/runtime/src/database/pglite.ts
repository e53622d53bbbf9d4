import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../package-files.js';
import type { Pool } from './database.js';
import { diskFull, DiskReserve } from './disk-reserve.js';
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
  mkdirSync(dirname(folder), { recursive: true });
  const reserve = new DiskReserve(dirname(folder));
  if (reserve.room() === 'none') throw diskFull();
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

  async function takeTurn(): Promise<() => void> {
    const turn = queue;
    let release!: () => void;
    queue = new Promise((resolve) => (release = resolve));
    await turn;
    return release;
  }

  return {
    checkRoom() {
      if (reserve.room() !== 'enough') throw diskFull();
    },
    async connect() {
      if (reserve.room() === 'none') throw diskFull();
      const release = await takeTurn();
      return { query: (text, params = []) => send({ text, params: [...params] }), release: () => release() };
    },
    async close() {
      const release = await takeTurn();
      if (!crash && reserve.room() !== 'none') await send(null);
      crash ??= new Error('The database is closed.');
      release();
      await worker.terminate();
    },
  };
}
