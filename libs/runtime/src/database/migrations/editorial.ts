import { OF_A_JOB, sqlMigration } from './sql-migration.js';

const OF_A_PAIR =
  'tenant text not null, project text not null, source_language text not null, language text not null';
const PAIR = 'tenant, project, source_language, language';

export const Editorial = sqlMigration(
  'Editorial1798848000001',
  `
create table terms (
  ${OF_A_PAIR},
  source text not null,
  status text not null,
  body jsonb not null,
  job_id text,
  updated_at timestamptz not null default now(),
  primary key (${PAIR}, source)
);

create table memory (
  ${OF_A_PAIR},
  key text not null,
  origin text not null,
  body jsonb not null,
  job_id text,
  updated_at timestamptz not null default now(),
  primary key (${PAIR}, key)
);
create index memory_by_age on memory (${PAIR}, updated_at);

create table proposals (
  ${OF_A_PAIR},
  id text not null,
  status text not null default 'pending',
  body jsonb not null,
  updated_at timestamptz not null default now(),
  primary key (tenant, project, id)
);

create table engine_records (
  ${OF_A_PAIR},
  job_id text not null,
  system text not null,
  good float8 not null,
  total float8 not null,
  primary key (${PAIR}, job_id, system)
);

create table profiles (
  tenant text not null,
  project text not null,
  name text not null,
  body jsonb not null,
  primary key (tenant, project, name)
);

-- People's texts, saved as they type. They become candidates when a person publishes.
create table edits (
  ${OF_A_JOB},
  language text not null,
  unit int not null,
  revision int not null,
  text text not null,
  heard text,
  author text not null,
  edited_at timestamptz not null default now(),
  primary key (tenant, job_id, language, unit)
);
`,
);
