import { describe, it } from '@jest/globals';
import { findProgram } from '../../scripts/programs.js';

export { findProgram };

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
