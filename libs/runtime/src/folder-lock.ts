import { BadInput, codeOf } from '#contracts/errors';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';

/** How to reach the gateway of the process that holds a data folder. */
export interface Instance {
  url: string;
  token: string;
}

export interface FolderLock {
  advertise(instance: Instance): void;
  /** Tells newcomers to wait for the folder, instead of calling this process. */
  withdraw(): void;
  release(): Promise<void>;
}

const LONGEST_SOCKET_PATH = 100;
const instanceFile = (folder: string) => join(folder, 'instance.json');

/**
 * The lock is a listening socket. Unlike a lock that goes stale with time, the system frees it the moment its
 * holder dies, and never while the holder is only suspended.
 */
function socketOf(folder: string): string {
  const name = `dragoman-${createHash('sha256').update(folder).digest('hex').slice(0, 24)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  const inside = join(folder, 'lock.sock');
  return Buffer.byteLength(inside) <= LONGEST_SOCKET_PATH ? inside : `/tmp/${name}.sock`;
}

async function isHeld(socket: string): Promise<boolean> {
  const client = connect(socket);
  const answered = once(client, 'connect').then(
    () => true,
    (error) => !['ENOENT', 'ECONNREFUSED'].includes(codeOf(error) ?? ''),
  );
  return answered.finally(() => client.destroy());
}

async function take(folder: string): Promise<FolderLock | undefined> {
  const socket = socketOf(folder);
  if (await isHeld(socket)) return undefined;
  const withdraw = () => rmSync(instanceFile(folder), { force: true });
  withdraw();
  if (process.platform !== 'win32') rmSync(socket, { force: true });
  const server = createServer((client) => client.destroy())
    .listen(socket)
    .unref();
  await once(server, 'listening');
  return {
    advertise: (instance) => writeFileSync(instanceFile(folder), JSON.stringify(instance), { mode: 0o600 }),
    withdraw,
    release() {
      withdraw();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

/** Takes the data folder for this process, or returns undefined if another holds it. PGlite does not lock it. */
export async function lockFolder(folder: string): Promise<FolderLock | undefined> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Held for a moment, so that two newcomers cannot both clear away a dead holder's socket.
    const leave = await lockfile.lock(folder, {
      lockfilePath: join(folder, 'taking.lock'),
      stale: 2000,
      retries: { retries: 200, minTimeout: 10, maxTimeout: 50 },
      onCompromised: () => undefined,
    });
    return await take(realpathSync(folder)).finally(leave);
  } catch (error) {
    throw new BadInput(
      `The data folder ${folder} cannot be used (${codeOf(error)}); set DRAGOMAN_HOME to another.`,
    );
  }
}

/** Undefined while the holder is starting or stopping. */
export function advertisedInstance(folder: string): Instance | undefined {
  try {
    return JSON.parse(readFileSync(instanceFile(folder), 'utf8')) as Instance;
  } catch {
    return undefined;
  }
}
