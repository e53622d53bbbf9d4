import { sqlMigration } from './sql-migration.js';

export const Fleet = sqlMigration(
  'Fleet1798848000004',
  `
alter table jobs add estimate_approved boolean not null default false;
create index jobs_running on jobs (tenant) where status = 'running';

alter table steps add started_at timestamptz, add ended_at timestamptz;
create index steps_open on steps (tenant, job_id, subject) where state in ('pending', 'running');
create index steps_failed on steps (tenant) where state = 'failed';

alter table calls add key_id text not null default '', add tokens int not null default 0;
create index calls_by_time on calls (started_at);
create index replies_by_job on replies (tenant, job_id);

-- The ledger's sums, so that admission need not add up a month of calls.
create table monthly_spending (
  tenant text not null,
  project text not null,
  month text not null,
  usd numeric not null,
  primary key (tenant, project, month)
);
`,
);
