import pg from 'pg';
import type { Pool } from './database.js';

/** A worker that freezes inside a transaction would hold its locks, and with them every other worker, until it woke. */
const LONGEST_IDLE_TRANSACTION_MS = 10_000;

function connectionsTo(url: string): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    max: 6,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    pipeline: true,
    idle_in_transaction_session_timeout: LONGEST_IDLE_TRANSACTION_MS,
  });
  // A connection that drops also fails its next query, which is where it is handled.
  return pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
}

export function postgresPool(url: string): Pool {
  // Apart, so that a read does not queue behind a burst of commits.
  const pools = { statement: connectionsTo(url), transaction: connectionsTo(url) };
  return {
    async connect(use = 'transaction') {
      const client = await pools[use].connect();
      const { stream } = client.connection;
      return {
        async query<Row>(text: string, params: readonly unknown[] = []) {
          // Statements that are asked for together leave in one packet.
          stream.cork();
          process.nextTick(() => stream.uncork());
          return (await client.query(text, [...params])).rows as Row[];
        },
        release: (broken) => client.release(broken),
      };
    },
    async close() {
      await Promise.all(Object.values(pools).map((pool) => pool.end()));
    },
  };
}
