import { describe, it } from '@jest/globals';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program on PATH; a path is returned as it is if it exists. */
export function findProgram(name) {
  if (name.includes('/')) return existsSync(name) ? name : undefined;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** `describe` for tests that need programs. Where one is missing they are named as skipped, and in CI they fail. */
export function describeWith(programs, title, body) {
  const missing = programs.filter((name) => !findProgram(name)).join(', ');
  if (!missing) return describe(title, body);
  if (process.env.CI) {
    return it(title, () => {
      throw new Error(`Not installed: ${missing}`);
    });
  }
  process.stderr.write(`Skipped for want of ${missing}: ${title}\n`);
  return describe.skip(title, body);
}
