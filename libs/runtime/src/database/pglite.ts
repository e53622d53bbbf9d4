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
 * The caller holds the data folder's lock.
 */
export function pglitePool(folder: string): Pool {
  mkdirSync(dirname(folder), { recursive: true });
  const reserve = new DiskReserve(dirname(folder));
  if (reserve.room() === 'none') throw diskFull();
  seedFromImage(folder);
  const worker = new Worker(packageFile('dist/pglite-worker.js'), { workerData: folder, execArgv: [] });
  const awaited = new Map<number, (response: Response | Error) => void>();
  let connections = 0;
  let requests = 0;
  let stopped: Error | undefined;
  worker.on('message', (response: Response) => {
    awaited.get(response.id)!(response);
    awaited.delete(response.id);
  });
  worker.on('error', (error) => stop(`The database in ${folder} stopped: ${error.message}`));

  function stop(message: string): void {
    stopped ??= new Error(message);
    for (const tell of awaited.values()) tell(stopped);
  }

  async function send<Row>(request: Omit<Request, 'id'>): Promise<Row[]> {
    if (stopped) throw stopped;
    const response = await new Promise<Response | Error>((tell) => {
      const id = requests++;
      worker.postMessage({ ...request, id });
      awaited.set(id, tell);
    });
    if (response instanceof Error) throw response;
    if ('error' in response)
      throw Object.assign(new Error(response.error.message), { code: response.error.code });
    return response.rows as Row[];
  }

  return {
    checkRoom() {
      if (reserve.room() !== 'enough') throw diskFull();
    },
    connect() {
      if (reserve.room() === 'none') return Promise.reject(diskFull());
      const connection = connections++;
      return Promise.resolve({
        query: (text, params = []) => send({ connection, text, params }),
        release: () => undefined,
      });
    },
    async close() {
      if (!stopped && reserve.room() !== 'none') await send({ connection: connections++ });
      stop('The database is closed.');
      await worker.terminate();
    },
  };
}
