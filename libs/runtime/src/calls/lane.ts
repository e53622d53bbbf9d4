import type { JobRef } from '#contracts';
import { AdaptiveLimit, type LimitOptions } from './adaptive-limit.js';

interface Customer {
  tenant: string;
  inFlight: number;
  waiting: Set<() => void>;
}

/** From this many slots on, one is kept for a newcomer while several jobs are being served. */
const ROOM_TO_SPARE = 8;

/** The calls of this process to one model. A free slot goes to the tenant, and then the job, that holds fewest. */
export class Lane {
  readonly limit: AdaptiveLimit;
  /** When the provider last answered a call, if ever. */
  answeredAt: number | undefined;
  private inFlight = 0;
  private readonly customers = new Map<string, Customer>();
  private closedUntil = 0;

  constructor(options: LimitOptions) {
    this.limit = new AdaptiveLimit(options);
  }

  get wanted(): boolean {
    return this.waiting > 0;
  }

  get isIdle(): boolean {
    return this.customers.size === 0;
  }

  get waiting(): number {
    return [...this.customers.values()].reduce((sum, { waiting }) => sum + waiting.size, 0);
  }

  /** How many rounds of calls are waiting. */
  get backlog(): number {
    return this.waiting / this.limit.value;
  }

  /** Resolves when the caller holds a slot, to the function that gives it back. */
  acquire({ tenant, id }: Omit<JobRef, 'project'>, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const key = `${tenant}/${id}`;
      const customer = this.customers.get(key) ?? { tenant, inFlight: 0, waiting: new Set() };
      const leave = () => {
        if (customer.inFlight + customer.waiting.size === 0) this.customers.delete(key);
        this.fill();
      };
      const giveUp = () => {
        customer.waiting.delete(enter);
        leave();
        reject(signal.reason as Error);
      };
      const enter = () => {
        signal.removeEventListener('abort', giveUp);
        customer.waiting.delete(enter);
        customer.inFlight++;
        this.inFlight++;
        // Set again, so that among equals this job goes to the back.
        this.customers.delete(key);
        this.customers.set(key, customer);
        resolve(() => {
          customer.inFlight--;
          this.inFlight--;
          leave();
        });
      };
      signal.addEventListener('abort', giveUp, { once: true });
      customer.waiting.add(enter);
      this.customers.set(key, customer);
      this.fill();
    });
  }

  /** Told by a caller whose call got a 429, just before it gives its slot back. */
  refused(retryAfterMs = 500): void {
    const accepted = this.inFlight - 1;
    this.limit.refused(accepted);
    // While others are being served the limit is on calls at once. Otherwise it is on time, and all must wait.
    if (accepted > 0) return;
    this.closedUntil = Math.max(this.closedUntil, Date.now() + retryAfterMs);
    setTimeout(() => this.fill(), retryAfterMs + 5).unref();
  }

  private fill(): void {
    while (this.inFlight < this.limit.value && Date.now() >= this.closedUntil) {
      const next = this.neediest();
      const isLastSlot = this.inFlight === this.limit.value - 1 && this.limit.value >= ROOM_TO_SPARE;
      if (!next || (isLastSlot && this.customers.size > 1 && next.inFlight > 0)) return;
      const [enter] = next.waiting;
      enter!();
    }
  }

  private neediest(): Customer | undefined {
    const byTenant = new Map<string, number>();
    for (const { tenant, inFlight } of this.customers.values())
      byTenant.set(tenant, (byTenant.get(tenant) ?? 0) + inFlight);
    let best: Customer | undefined;
    for (const each of this.customers.values()) {
      const ahead =
        !best ||
        (byTenant.get(each.tenant)! - byTenant.get(best.tenant)! || each.inFlight - best.inFlight) < 0;
      if (each.waiting.size > 0 && ahead) best = each;
    }
    return best;
  }
}
