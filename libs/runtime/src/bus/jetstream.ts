import { envelopeSchema, SUBJECTS, type Envelope, type Subject } from '#contracts';
import {
  AckPolicy,
  jetstream,
  jetstreamManager,
  JetStreamApiCodes,
  JetStreamApiError,
  RetentionPolicy,
  type ConsumerMessages,
  type JetStreamClient,
  type JsMsg,
} from '@nats-io/jetstream';
import { connect, nanos, type NatsConnection } from '@nats-io/transport-node';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bus, REDELIVERY_MS } from './bus.js';
import { paceOf } from './pace.js';

const STREAM = 'DRAGOMAN';
const ACK_WAIT_MS = 15_000;

// NATS 2.9 gives a consumer one filter, so each subject has its own.
const consumerName = (subject: Subject) => subject.replaceAll('.', '-');
const address = (subject: string) => `dragoman.${subject}`;

/** Durable work queues on NATS JetStream. */
export class JetStreamBus extends Bus {
  private readonly client: JetStreamClient;
  private readonly pulls = new Set<ConsumerMessages>();
  private stopped = false;
  private madeAtStart = false;

  private constructor(private readonly connection: NatsConnection) {
    super();
    this.client = jetstream(connection);
  }

  static async open(url: string): Promise<JetStreamBus> {
    const { protocol, host, username, password } = new URL(url);
    const [user, pass] = [username, password].map(decodeURIComponent) as [string, string];
    const connection = await connect({
      servers: host,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 500,
      timeout: 5000,
      ...(pass ? { user, pass } : user && { token: user }),
      ...(protocol === 'tls:' && { tls: {} }),
    });
    const bus = new JetStreamBus(connection);
    bus.madeAtStart = await bus.ensureQueues();
    return bus;
  }

  async publish(envelopes: readonly Envelope[]): Promise<void> {
    await Promise.all(
      envelopes.map((each) => this.client.publish(address(each.subject), JSON.stringify(each))),
    );
  }

  consume(
    subject: Subject,
    concurrency: number,
    handle: (envelope: Envelope) => Promise<void>,
    backlog = () => 0,
  ): Promise<void> {
    void this.pull(subject, concurrency, handle, backlog);
    return Promise.resolve();
  }

  async stopConsuming(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.pulls].map((messages) => messages.close()));
  }

  async check(): Promise<void> {
    await this.connection.rtt();
  }

  async ensureQueues(): Promise<boolean> {
    const { streams, consumers } = await jetstreamManager(this.connection, { checkAPI: false });
    const found = await streams.info(STREAM).catch((error: unknown) => {
      if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound)
        return undefined;
      throw error;
    });
    const { madeAtStart } = this;
    this.madeAtStart = false;
    if (found && found.state.consumer_count >= SUBJECTS.length) return madeAtStart;
    if (!found)
      await streams.add({ name: STREAM, subjects: [address('>')], retention: RetentionPolicy.Workqueue });
    for (const subject of SUBJECTS) {
      const durable = { durable_name: consumerName(subject), filter_subject: address(subject) };
      const acks = { ack_policy: AckPolicy.Explicit, ack_wait: nanos(ACK_WAIT_MS), max_ack_pending: -1 };
      await consumers.add(STREAM, { ...durable, ...acks }).catch(async (error: unknown) => {
        // Another worker may have made it first.
        await consumers.info(STREAM, consumerName(subject)).catch(() => Promise.reject(error as Error));
      });
    }
    return true;
  }

  async close(): Promise<void> {
    await this.stopConsuming();
    await Promise.race([
      this.connection.flush().catch(() => undefined),
      sleep(1000, undefined, { ref: false }),
    ]);
    await this.connection.close();
  }

  /** Asks only for as many messages as it can start, so that none waits here while another worker is idle. */
  private async pull(
    subject: Subject,
    concurrency: number,
    handle: (envelope: Envelope) => Promise<void>,
    backlog: () => number,
  ) {
    let free = concurrency;
    let onFree: (() => void) | undefined;
    const name = consumerName(subject);
    let consumer;
    while (!this.stopped) {
      if (free === 0) await new Promise<void>((resolve) => (onFree = resolve));
      const { pauseMs, most } = paceOf(concurrency - free, backlog());
      if (pauseMs > 0) await sleep(pauseMs);
      let messages: ConsumerMessages | undefined;
      try {
        consumer ??= await this.client.consumers.get(STREAM, name);
        if (this.stopped) return;
        messages = await consumer.fetch({ max_messages: Math.min(free, most), expires: 5000 });
        this.pulls.add(messages);
        for await (const message of messages) {
          free--;
          void this.deliver(message, handle).finally(() => {
            free++;
            onFree?.();
          });
        }
      } catch {
        // The server is away or has lost its queues, which the sweeper makes again.
        await sleep(500, undefined, { ref: false });
      } finally {
        if (messages) this.pulls.delete(messages);
      }
    }
  }

  private async deliver(message: JsMsg, handle: (envelope: Envelope) => Promise<void>): Promise<void> {
    const tell = (say: () => void) => void (this.connection.isClosed() || say());
    const heartbeat = setInterval(() => tell(() => message.working()), ACK_WAIT_MS / 3).unref();
    try {
      // An event of a version that this worker does not know is left for one that does.
      await handle(envelopeSchema.parse(message.json()));
      tell(() => message.ack());
    } catch {
      tell(() => message.nak(REDELIVERY_MS));
    } finally {
      clearInterval(heartbeat);
    }
  }
}
