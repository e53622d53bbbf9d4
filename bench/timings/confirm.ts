import { inspect } from 'node:util';

export const some = (count) => count > 0;

/** A row that did not do its work would only look fast. `expected` is a part of the answer, or a test of it. */
export function confirm(what, actual, expected) {
  if (typeof expected === 'object' && expected !== null) {
    for (const [key, value] of Object.entries(expected)) confirm(`${what} > ${key}`, actual?.[key], value);
  } else if (typeof expected === 'function' ? !expected(actual) : actual !== expected) {
    throw new Error(`${what} is ${inspect(actual)}, and should be ${String(expected)}.`);
  }
}
