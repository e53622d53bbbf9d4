import { sqlMigration } from './sql-migration.js';

export const Access = sqlMigration(
  'Access1798848000002',
  `
-- A revoked key's row stays, so that revoking the last one does not open the gateway.
create table keys (
  id text primary key,
  hash text not null unique,
  tenant text not null,
  name text not null,
  role text not null,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);

create table sessions (
  hash text primary key,
  key_hash text not null,
  expires_at timestamptz not null
);

-- The log outlives a job, and holds none of its text.
create table decisions (
  serial bigint generated always as identity primary key,
  tenant text not null,
  project text,
  job_id text,
  action text not null,
  author text not null,
  key_id text,
  detail jsonb not null,
  made_at timestamptz not null default now()
);
create index decisions_by_age on decisions (tenant, serial);
create index decisions_by_job on decisions (tenant, job_id, serial);

create index jobs_by_status on jobs (tenant, status, serial);
`,
);
