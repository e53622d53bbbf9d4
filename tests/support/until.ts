import { setTimeout as sleep } from 'node:timers/promises';

/** Waits until `probe` gives something truthy, and returns that. */
export async function until(probe, what = 'a condition', timeoutMs = 90_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(40)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
