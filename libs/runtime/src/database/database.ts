import { codeOf, messageOf } from '#contracts/errors';
import { together } from '../together.js';

export interface Sql {
  query<Row = Record<string, unknown>>(text: string, params?: readonly unknown[]): Promise<Row[]>;
}

/** One connection, held by one caller at a time. It runs statements in the order of asking, so they may be sent together. */
export interface Connection extends Sql {
  release(broken?: boolean): void;
}

type Use = 'statement' | 'transaction';

export interface Pool {
  connect(use?: Use): Promise<Connection>;
  /** Throws if the disk is too full for new work, where the pool can tell. */
  checkRoom?(): void;
  close(): Promise<void>;
}

/** The same SQL runs on PostgreSQL and PGlite; only the pool differs. */
export class Database implements Sql {
  constructor(readonly pool: Pool) {}

  query<Row = Record<string, unknown>>(text: string, params?: readonly unknown[]): Promise<Row[]> {
    return this.using('statement', (connection) => connection.query<Row>(text, params));
  }

  /** `work` must use only the handle that it is given: PGlite has no second connection. */
  transaction<T>(work: (tx: Sql) => Promise<T>): Promise<T> {
    return this.using('transaction', async (connection) => {
      try {
        const [, result] = await together([connection.query('begin'), work(connection)]);
        await connection.query('commit');
        return result;
      } catch (error) {
        await connection.query('rollback').catch(() => undefined);
        throw error;
      }
    });
  }

  private async using<T>(use: Use, work: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = await this.pool.connect(use);
    let broken = false;
    try {
      return await work(connection);
    } catch (error) {
      broken = isOutage(error);
      throw error;
    } finally {
      connection.release(broken);
    }
  }
}

/** Whether the database or the store is away, which is no fault of the work that needed it. */
export function isOutage(error: unknown): boolean {
  return (
    /^(08...|57P0[123]|53300|25P03|XMinioServerNotInitialized|ServiceUnavailable|SlowDown(Read|Write)?|EHOSTUNREACH|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN)$/.test(
      codeOf(error) ?? '',
    ) ||
    /^Connection terminated|not queryable|^timeout exceeded when trying to connect|Retryable HTTP status: (429|50[234])/.test(
      messageOf(error),
    )
  );
}

/** Of a file system or of PostgreSQL. */
export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT', '53100'].includes(codeOf(error) ?? '');
}

const ROWS_AT_ONCE = 500;

/** A statement takes many times the size of its parameters, and PGlite never gives that memory back. */
export function* pagesOf<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let first = 0; first < rows.length; first += ROWS_AT_ONCE)
    yield rows.slice(first, first + ROWS_AT_ONCE);
}

/** A value as a `jsonb` parameter. PostgreSQL takes neither NUL nor half of a surrogate pair. */
export function json(value: unknown): string {
  return JSON.stringify(value ?? null).replace(/\\(?:\\|u(0000|d[89a-f]..))/g, (escape, forbidden) =>
    forbidden ? '\ufffd' : escape,
  );
}
