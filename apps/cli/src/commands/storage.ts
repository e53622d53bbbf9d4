// These work on the database and the store themselves, not through a gateway.
import { BadInput } from '#contracts/errors';
import { counted } from '#contracts/wording';
import type { Database } from '#runtime/database/database';
import { lockFolder } from '#runtime/folder-lock';
import { isEmbedded, openDatabase, openStore } from '#runtime/infrastructure';
import { dataFolder } from '#runtime/load-settings';
import type { Action, Context } from '../context.js';

async function withDatabase<T>(context: Context, use: (database: Database) => Promise<T>): Promise<T> {
  const { settings } = context;
  if (context.flags.server)
    throw new BadInput(
      "This works on the database itself; run it with the server's own settings instead of --server.",
    );
  const lock = isEmbedded(settings) ? await lockFolder(dataFolder(settings)) : null;
  if (lock === undefined)
    throw new BadInput(`Another Dragoman is using ${dataFolder(settings)}; stop it first.`);
  const database = await openDatabase(settings);
  try {
    return await use(database);
  } finally {
    await database.pool.close();
    await lock?.release();
  }
}

export const migrate: Action = async (context) => {
  const ran = await withDatabase(context, (await import('#runtime/database/migrate')).migrate);
  context.result({ ran }, () => (ran.length > 0 ? `Ran ${ran.join(', ')}.` : 'The database is up to date.'));
};

function copying(direction: 'backUp' | 'restore', done: string): Action {
  return async (context) => {
    const copy = (await import('#runtime/backup'))[direction];
    const contents = await withDatabase(context, async (database) =>
      copy(database, await openStore(context.settings), context.args[0]!),
    );
    context.result(
      contents,
      () =>
        `${done} ${counted(contents.tables.jobs ?? 0, 'job')} and ${counted(contents.objects, 'object')}.`,
    );
  };
}

export const backup = copying('backUp', 'Backed up');
export const restore = copying('restore', 'Restored');
