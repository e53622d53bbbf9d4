import { json } from '#runtime';
import { migrate } from '#runtime/database/migrate';
import { openBus, openDatabase, openStore } from '#runtime/infrastructure';
import { together } from '#runtime/together';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { randomBytes, randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeWith } from '../support/programs.js';
import { SERVER_PROGRAMS, startServers } from '../support/servers.js';
import { until } from '../support/until.js';
import { workspace } from '../support/workspace.js';

const user = workspace();
afterAll(user.remove);

function databaseContract(settings) {
  let database;
  beforeAll(async () => {
    database = await openDatabase(settings());
    await database.query('create table counter (n int, note jsonb)');
    await database.query('insert into counter values (0)');
  });
  afterAll(() => database.pool.close());
  const count = async () => (await database.query('select n from counter'))[0].n;

  it('migrates once, however many start together', async () => {
    const ran = (await Promise.all([1, 2, 3].map(() => migrate(database)))).flat();
    expect(new Set(ran).size).toBe(ran.length);
    expect(await database.query('select * from jobs')).toEqual([]);
  });

  it('scopes every table by tenant', async () => {
    const unscoped = await database.query(
      `select table_name from information_schema.columns where table_schema = 'public'
       group by 1 having not bool_or(column_name = 'tenant') order by 1`,
    );
    // A session belongs to a key, which has the tenant.
    expect(unscoped.map((row) => row.table_name)).toEqual(['counter', 'migrations', 'sessions']);
  });

  it('runs statements that are sent together in order, and keeps none if one fails', async () => {
    const before = await count();
    const inOne = (...texts) => database.transaction((tx) => together(texts.map((text) => tx.query(text))));
    const [add, read] = ['update counter set n = n + 1', 'select n from counter'];
    await expect(inOne(add, 'select * from nowhere', add)).rejects.toMatchObject({ code: '42P01' });
    expect((await inOne(add, read, 'update counter set n = n - 1'))[1]).toEqual([{ n: before + 1 }]);
    expect(await count()).toBe(before);
  });

  it('rolls a failed transaction back', async () => {
    const before = await count();
    const failing = database.transaction(async (tx) => {
      await tx.query('update counter set n = n + 100');
      await tx.query('select * from nowhere');
    });
    await expect(failing).rejects.toMatchObject({ code: '42P01' });
    expect(await count()).toBe(before);
  });

  it('keeps transactions apart', async () => {
    const before = await count();
    const add = () =>
      database.transaction(async (tx) => {
        const [{ n }] = await tx.query('select n from counter for update');
        await sleep(1);
        await tx.query('update counter set n = $1', [n + 1]);
      });
    await Promise.all(Array.from({ length: 25 }, add));
    expect(await count()).toBe(before + 25);
  });

  it('keeps a lone statement out of a transaction that is open, and so from its rollback', async () => {
    const before = await count();
    let lone;
    const failing = database.transaction(async (tx) => {
      await tx.query('update counter set n = n + $1', [100]);
      lone = database.query('update counter set n = n + $1', [1]);
      await sleep(20);
      await tx.query('select 1 / $1::int', [0]);
    });
    await expect(failing).rejects.toMatchObject({ code: '22012' });
    await lone;
    expect(await count()).toBe(before + 1);
  });

  it('runs a statement again that could not be parsed at first', async () => {
    const ask = () => database.query('select $1::int as n from later', [7]);
    await expect(ask()).rejects.toMatchObject({ code: '42P01' });
    await database.query('create view later as select 1');
    expect(await ask()).toEqual([{ n: 7 }]);
  });

  it('stores any text as JSON', async () => {
    const [{ note }] = await database.query('update counter set note = $1::jsonb returning note', [
      json(['a\0b', '\ud800', '\\u0000', "'; --😀"]),
    ]);
    expect(note).toEqual(['a\ufffdb', '\ufffd', '\\u0000', "'; --😀"]);
  });

  it('refuses a database from a newer version', async () => {
    await database.query("insert into migrations (timestamp, name) values (1, 'FromTheFuture')");
    await expect(migrate(database)).rejects.toThrow(/newer Dragoman/);
  });
}

function storeContract(settings) {
  let store;
  beforeAll(async () => (store = await openStore(settings())));

  it('gives back what was put last, whole or in part', async () => {
    await store.put('t/p/a', Buffer.from('first'));
    await store.put('t/p/a', Buffer.from('..second').subarray(2));
    expect((await store.get('t/p/a')).toString()).toBe('second');
    expect(await text(await store.open('t/p/a', { start: 1, end: 3 }))).toBe('eco');
  });

  it('takes and lends large files', async () => {
    const bytes = randomBytes(9 * 2 ** 20);
    await store.putFile('t/p/large', user.path(user.write('large', bytes)));
    expect(bytes.equals(await store.withFile('t/p/large', readFile))).toBe(true);
  });

  it('keeps an empty object', async () => {
    await store.put('t/p/empty', Buffer.alloc(0));
    expect(await store.get('t/p/empty')).toHaveLength(0);
  });

  it('removes one folder and no other', async () => {
    await Promise.all(['t/job/a', 't/job/deep/b', 't/job2/a'].map((key) => store.put(key, Buffer.from(key))));
    await store.removeAll('t/job');
    await expect(store.get('t/job/deep/b')).rejects.toBeTruthy();
    await expect(store.open('t/job/a')).rejects.toBeTruthy();
    expect((await store.get('t/job2/a')).toString()).toBe('t/job2/a');
  });
}

function busContract(settings) {
  let bus;
  beforeEach(async () => (bus = await openBus(settings())));
  afterEach(() => bus.close());
  const message = (subject) => ({
    version: 1,
    tenant: 't',
    project: 'p',
    jobId: 'j',
    subject,
    step: randomUUID(),
    data: {},
    traceparent: null,
  });

  it("holds a message until its own subject's consumer comes", async () => {
    const [mine, other] = [message('job.submitted'), message('review.needed')];
    await bus.publish([other, mine]);
    const seen = [];
    await bus.consume('job.submitted', 1, async (envelope) => void seen.push(envelope));
    await until(() => seen.length);
    expect(seen).toEqual([mine]);
  });

  it('delivers again what a handler failed', async () => {
    let deliveries = 0;
    await bus.consume('document.ready', 1, async () =>
      ++deliveries === 1 ? Promise.reject(new Error('no')) : undefined,
    );
    await bus.publish([message('document.ready')]);
    expect(await until(() => deliveries === 2)).toBe(true);
  });

  it('runs as many at once as it is told, and no more', async () => {
    let [running, most, done] = [0, 0, 0];
    await bus.consume('batch.requested', 3, async () => {
      most = Math.max(most, ++running);
      await until(() => most >= 3);
      running--;
      done++;
    });
    await bus.publish(Array.from({ length: 20 }, () => message('batch.requested')));
    await until(() => done === 20);
    expect(most).toBe(3);
  });

  it('delivers nothing once it has stopped', async () => {
    const seen = [];
    await bus.consume('decision.made', 1, async (envelope) => void seen.push(envelope));
    await bus.stopConsuming();
    await bus.publish([message('decision.made')]);
    await sleep(200);
    expect(seen).toEqual([]);
  });
}

function contracts(settings) {
  describe('database', () => databaseContract(settings));
  describe('object store', () => storeContract(settings));
  describe('bus', () => busContract(settings));
}

it('refuses a query that comes while PGlite closes', async () => {
  const database = await openDatabase({ DRAGOMAN_HOME: user.path('closing') });
  const closing = database.pool.close();
  await expect(database.query('select 1')).rejects.toThrow('The database is closed.');
  await closing;
});

describe('PGlite, a folder and the relay', () => contracts(() => ({ DRAGOMAN_HOME: user.path('home') })));

describeWith(SERVER_PROGRAMS, 'PostgreSQL, MinIO and JetStream', () => {
  let servers;
  beforeAll(async () => (servers = await startServers()));
  afterAll(() => servers.stop());
  contracts(() => servers.settings);
});
