import { BadInput, codeOf } from '#contracts';
import type { Database } from './database.js';
import { migrations } from './migrations/index.js';

const UNDEFINED_TABLE = '42P01';

async function applied(database: Database): Promise<string[]> {
  try {
    return (await database.query<{ name: string }>('select name from migrations')).map(({ name }) => name);
  } catch (error) {
    if (codeOf(error) === UNDEFINED_TABLE) return [];
    throw error;
  }
}

/** Brings the schema up to date, and returns the migrations that it ran. TypeORM loads only if there are any. */
export async function migrate(database: Database): Promise<string[]> {
  const known = migrations.map((Migration) => new Migration().name);
  const done = await applied(database);
  if (done.some((name) => !known.includes(name))) {
    throw new BadInput('This database was written by a newer Dragoman; upgrade this one to open it.');
  }
  if (done.length === known.length) return [];
  const { runMigrations } = await import('./typeorm.js');
  return runMigrations(database);
}
