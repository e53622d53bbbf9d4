import { BadInput } from '#contracts';
import { createReadStream, createWriteStream, existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import type { Database, Sql } from './database/database.js';
import { migrate } from './database/migrate.js';
import { migrations } from './database/migrations/index.js';
import { FolderStore } from './store/folder-store.js';
import type { ObjectStore } from './store/object-store.js';

interface Contents {
  migrations: string[];
  /** Rows by table. */
  tables: Record<string, number>;
  objects: number;
}

/** Written last, so a backup that has it is whole. */
const CONTENTS = 'backup.json';
const ROWS_AT_ONCE = 500;
const BYTES_AT_ONCE = 8 * 2 ** 20;

/** `jobs` comes first, since the others refer to it. */
async function tablesOf(sql: Sql): Promise<string[]> {
  const rows = await sql.query<{ name: string }>(
    "select tablename as name from pg_tables where schemaname = current_schema() and tablename <> 'migrations' order by tablename <> 'jobs', 1",
  );
  return rows.map(({ name }) => name);
}

async function copyObjects(from: ObjectStore, to: ObjectStore): Promise<number> {
  let count = 0;
  for await (const key of from.list()) {
    await from.withFile(key, (path) => to.putFile(key, path));
    count++;
  }
  return count;
}

/** One snapshot of every table, and then every object. Objects are written before the rows that name them, so none is missed. */
export async function backUp(database: Database, store: ObjectStore, folder: string): Promise<Contents> {
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new BadInput(`${folder} is not empty; name a new folder for the backup.`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await migrate(database);
  const tables: Contents['tables'] = {};
  await database.transaction(async (tx) => {
    await tx.query('set transaction isolation level repeatable read');
    // The transaction waits while a slow disk takes the rows.
    await tx.query('set local idle_in_transaction_session_timeout = 0');
    for (const table of await tablesOf(tx)) {
      tables[table] = 0;
      await tx.query(
        `declare backup no scroll cursor for select to_jsonb(t)::text as line from "${table}" t`,
      );
      await pipeline(
        async function* () {
          for (
            let rows;
            (rows = await tx.query<{ line: string }>(`fetch ${ROWS_AT_ONCE} from backup`)).length > 0;
          ) {
            tables[table]! += rows.length;
            yield rows.map(({ line }) => `${line}\n`).join('');
          }
        },
        createWriteStream(join(folder, `${table}.jsonl`)),
      );
      await tx.query('close backup');
    }
  });
  const objects = await copyObjects(store, new FolderStore(join(folder, 'objects')));
  const contents = { migrations: migrations.map((Migration) => new Migration().name), tables, objects };
  await writeFile(join(folder, CONTENTS), JSON.stringify(contents, null, 2));
  return contents;
}

async function restoreTable(tx: Sql, table: string, path: string): Promise<number> {
  let [count, bytes, lines] = [0, 0, [] as string[]];
  const flush = async () => {
    await tx.query(
      `insert into "${table}" overriding system value select * from jsonb_populate_recordset(null::"${table}", $1::jsonb)`,
      [`[${lines.join()}]`],
    );
    [count, bytes, lines] = [count + lines.length, 0, []];
  };
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    bytes += line.length;
    if (lines.push(line) === ROWS_AT_ONCE || bytes > BYTES_AT_ONCE) await flush();
  }
  await flush();
  const counters = await tx.query<{ name: string }>(
    "select column_name as name from information_schema.columns where table_name = $1 and table_schema = current_schema() and is_identity = 'YES'",
    [table],
  );
  for (const { name } of counters)
    await tx.query(`select setval(pg_get_serial_sequence($1, $2), max("${name}")) from "${table}"`, [
      table,
      name,
    ]);
  return count;
}

/** Into an installation that holds nothing, of either mode. A backup of an earlier version is migrated afterwards. */
export async function restore(database: Database, store: ObjectStore, folder: string): Promise<Contents> {
  if (!existsSync(join(folder, CONTENTS)))
    throw new BadInput(`${folder} holds no finished backup; name the folder that "dragoman backup" wrote.`);
  const contents = JSON.parse(await readFile(join(folder, CONTENTS), 'utf8')) as Contents;
  if (contents.migrations.some((name, i) => !migrations[i] || new migrations[i]().name !== name)) {
    throw new BadInput('This backup was made by a newer Dragoman; upgrade this one to restore it.');
  }
  const present = await tablesOf(database);
  for (const table of present) {
    if ((await database.query(`select 1 from "${table}" limit 1`)).length > 0) {
      throw new BadInput(
        'This installation already holds data; restore into a new data folder or an empty database.',
      );
    }
  }
  if ((await copyObjects(new FolderStore(join(folder, 'objects')), store)) !== contents.objects) {
    throw new BadInput(`Some of the objects in ${folder} are missing; restore from a whole copy.`);
  }
  if (present.length > 0)
    await database.query(`drop table migrations, ${present.map((table) => `"${table}"`).join()}`);
  await (await import('./database/typeorm.js')).runMigrations(database, contents.migrations.length);
  await database.transaction(async (tx) => {
    for (const table of await tablesOf(tx)) {
      const restored = await restoreTable(tx, table, join(folder, `${table}.jsonl`));
      if (restored !== contents.tables[table])
        throw new BadInput(`${table}.jsonl in ${folder} is cut short; restore from a whole copy.`);
    }
  });
  await migrate(database);
  return contents;
}
