import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A forward-only migration from SQL statements. TypeORM orders migrations by the timestamp that ends the name. */
export function sqlMigration(name: string, script: string) {
  return class implements MigrationInterface {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      for (const statement of script.split(/;\s*$/m)) if (statement.trim()) await runner.query(statement);
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations go forward only; restore a backup instead.'));
    }
  };
}

/** The columns of a table whose rows belong to one job, and go when it goes. */
export const OF_A_JOB = `tenant text not null, project text not null, job_id text not null,
  foreign key (tenant, job_id) references jobs (tenant, id) on delete cascade`;
