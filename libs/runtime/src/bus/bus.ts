import type { Envelope, Subject } from '#contracts';

/** Delivers work at least once. The database holds the truth, so a bus may lose or repeat a message. */
export abstract class Bus {
  abstract publish(envelopes: readonly Envelope[]): Promise<void>;

  /**
   * Each message goes to one consumer, and comes again if `handle` rejects. It waits while there is none.
   * `backlog` gives the rounds of calls that wait in this consumer; one with fewer is served first.
   */
  abstract consume(
    subject: Subject,
    concurrency: number,
    handle: (envelope: Envelope) => Promise<void>,
    backlog?: () => number,
  ): Promise<void>;

  /** Stops deliveries. Handlers that are running go on, and may still publish. */
  abstract stopConsuming(): Promise<void>;

  /** Rejects if the bus is away. */
  abstract check(): Promise<void>;

  /** Makes sure of the queues, and says whether they have been made anew since it was last asked. */
  abstract ensureQueues(): Promise<boolean>;

  abstract close(): Promise<void>;
}

export const REDELIVERY_MS = 1000;
