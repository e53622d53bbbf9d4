import { AdaptiveLimit, type LimitOptions } from './adaptive-limit.js';

/** The calls of this process to one model. Jobs take turns at its slots. */
export class Lane {
  readonly limit: AdaptiveLimit;
  inFlight = 0;
  /** When the provider last answered a call, if ever. */
  answeredAt: number | undefined;
  private readonly waiting = new Map<string, Set<() => void>>();
  private closedUntil = 0;

  constructor(options: LimitOptions) {
    this.limit = new AdaptiveLimit(options);
  }

  get wanted(): boolean {
    return this.waiting.size > 0;
  }

  /** Resolves when the caller holds a slot, which it must then release. */
  acquire(job: string, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const queue = this.waiting.get(job) ?? new Set();
      const leave = () => {
        queue.delete(enter);
        if (queue.size === 0) this.waiting.delete(job);
        reject(signal.reason as Error);
      };
      const enter = () => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      signal.addEventListener('abort', leave, { once: true });
      this.waiting.set(job, queue.add(enter));
      this.fill();
    });
  }

  release(): void {
    this.inFlight--;
    this.fill();
  }

  /** Told by a caller whose call got a 429, just before it releases its slot. */
  refused(retryAfterMs = 500): void {
    const accepted = this.inFlight - 1;
    this.limit.refused(accepted);
    // While others are being served the limit is on calls at once. Otherwise it is on time, and all must wait.
    if (accepted > 0) return;
    this.closedUntil = Math.max(this.closedUntil, Date.now() + retryAfterMs);
    setTimeout(() => this.fill(), retryAfterMs + 5).unref();
  }

  private fill(): void {
    for (const [job, queue] of this.waiting) {
      if (this.inFlight >= this.limit.value || Date.now() < this.closedUntil) return;
      const [enter] = queue;
      queue.delete(enter!);
      // Set again, so that this job goes to the back.
      this.waiting.delete(job);
      if (queue.size > 0) this.waiting.set(job, queue);
      this.inFlight++;
      enter!();
    }
  }
}
