import { EventEmitter } from 'node:events';
import { DataSource } from 'typeorm';
import type { Connection, Database } from './database.js';
import { migrations } from './migrations/index.js';

const MIGRATION_LOCK = 0x64726167;

/** The part of `pg` that TypeORM uses, over one connection of either kind of database. */
function driverOn(connection: Connection) {
  const client = Object.assign(new EventEmitter(), {
    query(text: string, params?: unknown, callback?: unknown) {
      const values = Array.isArray(params) ? params : [];
      const done = (callback ?? (typeof params === 'function' ? params : undefined)) as
        ((error: unknown, result?: unknown) => void) | undefined;
      const result = connection.query(text, values).then((rows) => ({ rows }));
      return done ? result.then((value) => done(null, value), done) : result;
    },
  });
  return {
    Pool: class extends EventEmitter {
      connect = (callback: (error: null, connection: unknown, release: () => void) => void) =>
        callback(null, client, () => undefined);
      end = (callback: () => void) => callback();
    },
  };
}

export async function runMigrations(database: Database, upTo = migrations.length): Promise<string[]> {
  const connection = await database.pool.connect();
  try {
    // Workers that start together would otherwise race.
    await connection.query('select pg_advisory_lock($1)', [MIGRATION_LOCK]);
    const source = new DataSource({
      type: 'postgres',
      driver: driverOn(connection),
      migrations: migrations.slice(0, upTo),
    });
    await source.initialize();
    const ran = await source.runMigrations({ transaction: 'all' });
    await connection.query('select pg_advisory_unlock($1)', [MIGRATION_LOCK]);
    return ran.map(({ name }) => name);
  } finally {
    // Ending the session frees the lock after a failure too.
    connection.release(true);
  }
}
