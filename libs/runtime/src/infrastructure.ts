import { BadInput, codeOf, messageOf } from '#contracts/errors';
import type { Settings } from '#contracts/setting-names';
import { join } from 'node:path';
import type { Bus } from './bus/bus.js';
import { Database } from './database/database.js';
import { dataFolder } from './load-settings.js';
import type { ObjectStore } from './store/object-store.js';

export interface Infrastructure {
  embedded: boolean;
  database: Database;
  bus: Bus;
  store: ObjectStore;
}

const SERVERS = ['DRAGOMAN_DATABASE_URL', 'DRAGOMAN_NATS_URL', 'DRAGOMAN_S3_URL'] as const;

export function isEmbedded(settings: Settings): boolean {
  const missing = SERVERS.filter((name) => !settings[name]);
  if (missing.length % SERVERS.length === 0) return missing.length > 0;
  throw new BadInput(
    `Distributed mode also needs ${missing.join(' and ')}; set all three addresses, or none.`,
  );
}

/** Addresses hold passwords, so a failure names the setting instead. */
async function reach<T>(
  settings: Settings,
  name: (typeof SERVERS)[number],
  open: (url: string) => Promise<T>,
) {
  try {
    return await open(settings[name]!);
  } catch (error) {
    if (error instanceof BadInput) throw error;
    const cause = messageOf(error) || codeOf(error);
    throw new BadInput(
      `Could not use the server in ${name} (${cause}); check that it runs and the address is right.`,
    );
  }
}

/** In embedded mode the caller holds the data folder's lock, and the database is still starting when this returns. */
export async function openDatabase(settings: Settings): Promise<Database> {
  if (isEmbedded(settings)) {
    const { pglitePool } = await import('./database/pglite.js');
    return new Database(pglitePool(join(dataFolder(settings), 'database')));
  }
  const { postgresPool } = await import('./database/postgres.js');
  return reach(settings, 'DRAGOMAN_DATABASE_URL', async (url) => {
    const database = new Database(postgresPool(url));
    await database.query('select 1');
    return database;
  });
}

export async function openBus(settings: Settings): Promise<Bus> {
  if (isEmbedded(settings)) return new (await import('./bus/relay.js')).Relay();
  const { JetStreamBus } = await import('./bus/jetstream.js');
  return reach(settings, 'DRAGOMAN_NATS_URL', (url) => JetStreamBus.open(url));
}

export async function openStore(settings: Settings): Promise<ObjectStore> {
  if (isEmbedded(settings)) {
    return new (await import('./store/folder-store.js')).FolderStore(join(dataFolder(settings), 'objects'));
  }
  const { S3Store } = await import('./store/s3-store.js');
  return reach(settings, 'DRAGOMAN_S3_URL', async (url) => {
    const store = new S3Store(url);
    await store.check();
    return store;
  });
}

export async function openInfrastructure(settings: Settings): Promise<Infrastructure> {
  const database = await openDatabase(settings);
  try {
    return {
      embedded: isEmbedded(settings),
      database,
      store: await openStore(settings),
      bus: await openBus(settings),
    };
  } catch (error) {
    await database.pool.close();
    throw error;
  }
}
