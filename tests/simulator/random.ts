import { createHash } from 'node:crypto';

/** Numbers from 0 to 1 that depend on the key alone. */
export function seededRandom(...key) {
  let state = createHash('sha1').update(JSON.stringify(key)).digest().readUInt32LE();
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
