export interface LimitOptions {
  start: number;
  most: number;
  /** The server queues what it cannot serve, so only latency shows its limit. */
  queues: boolean;
}

/** A reply's fixed latency, counted as so many tokens, so that short and long replies compare. */
const FIXED_TOKENS = 100;
/** Below this, differences in latency are noise. */
const SHORTEST_QUEUE_MS = { queues: 150, hosted: 3000 };
const QUEUE_SLOWDOWN = { queues: 1.6, hosted: 3 };
/** Once a limit has been met, it is probed again after this many full rounds. */
const ROUNDS_BETWEEN_PROBES = 4;

/** How many calls a provider should have in flight. Pure: it is told what happened. */
export class AdaptiveLimit {
  value: number;
  /** Goes up at each halving. Calls that started before one say nothing about the limit after it. */
  generation = 0;
  private metLimit = false;
  private credit = 0;
  private pace: number | undefined;
  private bestPace = Infinity;

  constructor(private readonly options: LimitOptions) {
    this.value = options.start;
  }

  /** `wanted`: other calls are waiting for a slot. */
  succeeded(generation: number, latencyMs: number, outputTokens: number, wanted: boolean): void {
    if (generation !== this.generation) return;
    const kind = this.options.queues ? 'queues' : 'hosted';
    const pace = latencyMs / (outputTokens + FIXED_TOKENS);
    this.pace = this.pace === undefined ? pace : 0.7 * this.pace + 0.3 * pace;
    // With one in flight there is no queue, so that pace is the server's own, however it compares with earlier ones.
    this.bestPace = this.value === 1 ? this.pace : Math.min(this.bestPace, this.pace);
    if (latencyMs > SHORTEST_QUEUE_MS[kind] && this.pace > this.bestPace * QUEUE_SLOWDOWN[kind]) {
      return this.halve(generation);
    }
    if (!wanted) return;
    this.credit += this.metLimit
      ? 1 / (this.value * ROUNDS_BETWEEN_PROBES)
      : kind === 'queues'
        ? 0.5 / this.value
        : 1;
    if (this.credit < 1) return;
    this.credit = 0;
    this.value = Math.min(this.options.most, this.value + 1);
  }

  /** A 429 shows exactly how many the server takes: those still in flight. Further ones lower that in turn. */
  refused(stillInFlight: number): void {
    this.lowerTo(Math.min(this.value, stillInFlight));
  }

  halve(generation: number): void {
    if (generation !== this.generation) return;
    this.generation++;
    this.pace = undefined;
    this.lowerTo(Math.floor(this.value / 2));
  }

  private lowerTo(value: number): void {
    this.value = Math.max(1, value);
    this.metLimit = true;
    this.credit = 0;
  }
}
