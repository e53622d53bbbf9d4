import type { Decision, DecisionPage } from '#contracts';
import { Database, json, type Sql } from '#runtime';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../http/caller.js';

/** Who decided what, and when. */
@Injectable()
export class Decisions {
  constructor(private readonly database: Database) {}

  /** `on` is a job, a project, or neither. Inside a transaction, `sql` must be that transaction. */
  async record(
    { tenant, name, key }: Caller,
    action: string,
    on: { project?: string; id?: string },
    detail: object = {},
    sql: Sql = this.database,
  ): Promise<void> {
    await sql.query(
      `insert into decisions (tenant, project, job_id, action, author, key_id, detail)
       values ($1, $2, $3, $4, $5, $6, $7::jsonb)`,
      [tenant, on.project ?? null, on.id ?? null, action, name, key ?? null, json(detail)],
    );
  }

  /** Newest first. */
  async page(tenant: string, query: { job?: string; after?: string; limit: number }): Promise<DecisionPage> {
    const rows = await this.database.query<{ cursor: string; decision: Decision }>(
      `select serial::text as cursor, json_build_object('action', action, 'by', author, 'key', key_id, 'at', made_at,
         'project', project, 'job', job_id, 'detail', detail) as decision
       from decisions where tenant = $1 and ($2::text is null or job_id = $2) and ($3::bigint is null or serial < $3)
       order by serial desc limit $4`,
      [tenant, query.job ?? null, query.after ?? null, query.limit + 1],
    );
    const shown = rows.slice(0, query.limit);
    return {
      decisions: shown.map(({ decision }) => decision),
      next: rows.length > shown.length ? shown.at(-1)!.cursor : null,
    };
  }
}
