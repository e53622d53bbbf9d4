import { migrate as runMigrations } from '#runtime/database/migrate';
import { lockFolder } from '#runtime/folder-lock';
import { isEmbedded, openDatabase } from '#runtime/infrastructure';
import { dataFolder } from '#runtime/load-settings';
import type { Action, Context } from '../context.js';

async function migrated({ settings }: Context): Promise<string[]> {
  const lock = isEmbedded(settings) ? await lockFolder(dataFolder(settings)) : null;
  // Whoever holds the folder migrated it on starting.
  if (lock === undefined) return [];
  const database = await openDatabase(settings);
  try {
    return await runMigrations(database);
  } finally {
    await database.pool.close();
    await lock?.release();
  }
}

export const migrate: Action = async (context) => {
  const ran = context.option('server') ? [] : await migrated(context);
  context.result({ ran }, () => (ran.length > 0 ? `Ran ${ran.join(', ')}.` : 'The database is up to date.'));
};
