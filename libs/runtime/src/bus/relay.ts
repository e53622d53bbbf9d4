import type { Envelope, Subject } from '#contracts';
import { Bus, REDELIVERY_MS } from './bus.js';

interface Queue {
  waiting: Map<string, Envelope>;
  free: number;
  handle?: (envelope: Envelope) => Promise<void>;
}

/** The bus of one process: the outbox, relayed in memory. */
export class Relay extends Bus {
  private readonly queues = new Map<Subject, Queue>();
  private stopped = false;
  private isNew = true;

  publish(envelopes: readonly Envelope[]): Promise<void> {
    for (const envelope of envelopes) {
      const queue = this.queue(envelope.subject);
      queue.waiting.set(`${envelope.tenant}/${envelope.jobId}/${envelope.step}`, envelope);
      this.deliver(queue);
    }
    return Promise.resolve();
  }

  consume(
    subject: Subject,
    concurrency: number,
    handle: (envelope: Envelope) => Promise<void>,
  ): Promise<void> {
    this.deliver(Object.assign(this.queue(subject), { free: concurrency, handle }));
    return Promise.resolve();
  }

  stopConsuming(): Promise<void> {
    this.stopped = true;
    return Promise.resolve();
  }

  check(): Promise<void> {
    return Promise.resolve();
  }

  /** Its queues die with the process, so the first time they are always new. */
  ensureQueues(): Promise<boolean> {
    const { isNew } = this;
    this.isNew = false;
    return Promise.resolve(isNew);
  }

  close(): Promise<void> {
    return this.stopConsuming();
  }

  private queue(subject: Subject): Queue {
    if (!this.queues.has(subject)) this.queues.set(subject, { waiting: new Map(), free: 0 });
    return this.queues.get(subject)!;
  }

  private deliver(queue: Queue): void {
    for (const [key, envelope] of queue.waiting) {
      if (this.stopped || !queue.handle || queue.free === 0) return;
      queue.waiting.delete(key);
      queue.free--;
      void queue
        .handle(envelope)
        .catch(() => setTimeout(() => void this.publish([envelope]), REDELIVERY_MS).unref())
        .finally(() => {
          queue.free++;
          this.deliver(queue);
        });
    }
  }
}
