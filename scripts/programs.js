import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from './run.js';

export const TOOLS = join(ROOT, '.tools');
const POSTGRES_VERSIONS = '/usr/lib/postgresql';

/** PATH, and the places where Debian and the set-up put programs that are not on it. */
function folders() {
  const postgres = existsSync(POSTGRES_VERSIONS) ? readdirSync(POSTGRES_VERSIONS).sort().reverse() : [];
  return [
    ...postgres.map((version) => join(POSTGRES_VERSIONS, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
    join(TOOLS, 'bin'),
  ];
}

/** The path of a program. A path is returned as it is, if it exists. */
export function findProgram(name) {
  const places = name.includes('/') ? [name] : folders().map((folder) => join(folder, name));
  return places.find((path) => existsSync(path));
}
