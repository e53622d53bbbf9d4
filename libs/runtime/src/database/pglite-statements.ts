import { parse, protocol, type PGlite } from '@electric-sql/pglite';

const { serialize } = protocol;
/** A plan that was made for a small table must not outlive its growth. */
const PLAN_LIFE_MS = 2000;

/** PGlite's own `query` parses and plans anew each time, which takes longer than running most statements. */
export class PreparedStatements {
  private readonly prepared = new Map<string, { name: string; types: number[] }>();
  private plannedAt = Date.now();

  constructor(private readonly database: PGlite) {}

  async run(text: string, params: readonly unknown[]): Promise<unknown[]> {
    const { database } = this;
    if (Date.now() - this.plannedAt > PLAN_LIFE_MS && !database.isInTransaction()) {
      await this.send(serialize.query('discard plans'));
      this.plannedAt = Date.now();
    }
    const replies = await (params.length === 0
      ? this.send(serialize.query(text))
      : this.execute(text, params));
    return parse.parseResults(replies, database.parsers).at(-1)!.rows;
  }

  private async execute(text: string, params: readonly unknown[]) {
    const { name, types } = this.prepared.get(text) ?? (await this.prepare(text));
    const values = params.map((value, i) =>
      value === null || value === undefined ? null : (this.database.serializers[types[i]!] ?? String)(value),
    );
    return this.send(
      serialize.bind({ statement: name, values }),
      serialize.describe({ type: 'P' }),
      serialize.execute(),
      serialize.sync(),
    );
  }

  private async prepare(text: string) {
    const name = `s${this.prepared.size}`;
    const replies = await this.send(
      serialize.parse({ name, text }),
      serialize.describe({ type: 'S', name }),
      serialize.sync(),
    );
    const statement = { name, types: parse.parseDescribeStatementResults(replies) };
    this.prepared.set(text, statement);
    return statement;
  }

  private send(...messages: Uint8Array[]) {
    return this.database.execProtocolStream(Buffer.concat(messages), { syncToFs: false });
  }
}
