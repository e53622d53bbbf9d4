import { inspect } from 'node:util';

function fits(actual, expected) {
  if (typeof expected === 'function') return Boolean(expected(actual));
  if (typeof expected !== 'object' || expected === null) return actual === expected;
  return Object.entries(expected).every(([key, value]) => fits(actual?.[key], value));
}

export const some = (count) => count > 0;

/** A row that did not do its work would only look fast. `expected` is a part of the answer, or a test of it. */
export function confirm(what, actual, expected) {
  if (fits(actual, expected)) return;
  const show = (value) => inspect(value, { depth: 4, maxArrayLength: 3, maxStringLength: 300 });
  throw new Error(`${what} should give ${show(expected)}, and gave ${show(actual)}`);
}
