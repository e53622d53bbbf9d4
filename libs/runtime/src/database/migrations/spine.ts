import { OF_A_JOB, sqlMigration } from './sql-migration.js';

export const Spine = sqlMigration(
  'Spine1798848000000',
  `
create table jobs (
  tenant text not null,
  project text not null,
  id text not null,
  serial bigint generated always as identity,
  fingerprint text not null,
  status text not null,
  halt jsonb,
  settings jsonb not null,
  source jsonb not null,
  document jsonb,
  brief text,
  series text,
  series_size int,
  budget numeric,
  spent numeric not null default 0,
  reserved numeric not null default 0,
  traceparent text not null,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  primary key (tenant, id)
);
create index jobs_by_age on jobs (tenant, serial);
create index jobs_by_series on jobs (tenant, project, series) where series is not null;
create index jobs_by_source on jobs (tenant, (source ->> 'sha256'));
create index jobs_by_project on jobs (tenant, project, serial);

-- One row for each job and language, so that fan-in never locks the job's row.
create table targets (
  ${OF_A_JOB},
  language text not null,
  state text not null default 'waiting',
  open_batches int not null default 0,
  approved int not null default 0,
  unverified int not null default 0,
  rejected int not null default 0,
  exported int not null default 0,
  seal text,
  primary key (tenant, job_id, language)
);

-- The outbox and the inbox: the producer's transaction adds a row, and the consumer's marks it done.
create table steps (
  ${OF_A_JOB},
  id text not null,
  serial bigint generated always as identity,
  subject text not null,
  data jsonb not null,
  traceparent text,
  state text not null,
  attempts int not null default 0,
  crashes int not null default 0,
  error text,
  lease uuid,
  -- When the sweeper next looks: a pending step's next announcement, or the end of a running step's lease.
  check_at timestamptz not null,
  due_at timestamptz not null default now(),
  primary key (tenant, job_id, id)
);
create index steps_to_check on steps (check_at) where state in ('pending', 'running');
create index steps_held on steps (tenant, job_id, serial) where state = 'held';
create index steps_by_lease on steps (lease) where lease is not null;

create table replies (
  tenant text not null,
  project text not null,
  hash text not null,
  job_id text not null,
  reply jsonb not null,
  created_at timestamptz not null default now(),
  primary key (tenant, project, hash)
);

-- The ledger outlives a job, since the money stays spent.
create table calls (
  id uuid primary key,
  tenant text not null,
  project text not null,
  job_id text not null,
  lease uuid not null,
  stage text not null,
  engine text not null,
  model text not null,
  hash text not null,
  state text not null default 'open',
  reserved numeric not null,
  usd numeric,
  input_tokens int not null default 0,
  output_tokens int not null default 0,
  started_at timestamptz not null default now(),
  ended_at timestamptz
);
create index calls_by_job on calls (tenant, job_id);
create index calls_open on calls (lease) where state = 'open';

create table candidates (
  ${OF_A_JOB},
  language text not null,
  unit int not null,
  id text not null,
  body jsonb not null,
  primary key (tenant, job_id, language, unit, id)
);

create table verdicts (
  ${OF_A_JOB},
  language text not null,
  unit int not null,
  body jsonb not null,
  primary key (tenant, job_id, language, unit)
);

-- Approved units, for reuse by later jobs with the same settings.
create table approved_units (
  tenant text not null,
  project text not null,
  recipe text not null,
  checksum text not null,
  job_id text not null,
  unit int not null,
  body jsonb not null,
  primary key (tenant, project, recipe, checksum, job_id, unit)
);
create index approved_units_by_job on approved_units (tenant, job_id);

create table artifacts (
  ${OF_A_JOB},
  language text not null,
  name text not null,
  role text not null,
  key text not null,
  media_type text not null,
  size float8 not null,
  sha256 text not null,
  -- An output that a later edition has replaced is kept, and no longer listed.
  current boolean not null default true,
  primary key (tenant, job_id, language, name, sha256)
);
create index artifacts_by_content on artifacts (tenant, sha256);
`,
);
