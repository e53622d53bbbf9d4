import { sha256 } from '../store/object-store.js';

/** Long enough to stop wasting calls on it, and short enough to notice that it has been topped up. */
const SET_ASIDE_MS = 10 * 60_000;

export const keyId = (key: string | undefined) => (key ? sha256(key).slice(0, 8) : '');

/** Rotates a provider's keys, and sets a dead one aside while there is another. */
export class KeyRing {
  private readonly deadUntil = new Map<string, number>();
  private turn = 0;

  /** Those to try, starting with another each time. */
  next(keys: readonly string[] = []): (string | undefined)[] {
    const live = keys.filter((key) => this.isLive(key));
    const usable = live.length > 0 ? live : keys;
    const first = this.turn++ % usable.length;
    return usable.length > 0 ? [...usable.slice(first), ...usable.slice(0, first)] : [undefined];
  }

  /** Returns whether a live one is left. */
  setAside(key: string | undefined, keys: readonly string[] = []): boolean {
    if (key) this.deadUntil.set(key, Date.now() + SET_ASIDE_MS);
    return keys.some((each) => this.isLive(each));
  }

  private isLive(key: string): boolean {
    return (this.deadUntil.get(key) ?? 0) < Date.now();
  }
}
