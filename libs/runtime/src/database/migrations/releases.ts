import { OF_A_JOB, sqlMigration } from './sql-migration.js';

export const Releases = sqlMigration(
  'Releases1798848000003',
  `
alter table targets add activity jsonb;

create table dossiers (
  ${OF_A_JOB},
  attempt int not null,
  body jsonb not null,
  primary key (tenant, job_id, attempt)
);

create table releases (
  ${OF_A_JOB},
  language text not null,
  state text not null default 'preparing',
  -- What a person has mended.
  mended jsonb not null default '{}',
  post_body text,
  post_date text not null default to_char(now() at time zone 'UTC', 'YYYY-MM-DD'),
  -- The exact files and details that are staged, and their hash.
  package jsonb,
  edition text,
  approved_edition text,
  approved_by text,
  approved_at timestamptz,
  -- By target: what it remembers, and where the release is.
  memos jsonb not null default '{}',
  places jsonb not null default '{}',
  primary key (tenant, job_id, language)
);
`,
);
