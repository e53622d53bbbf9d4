import { BACKGROUND_SUBJECTS, BadInput, EVENTS, Hopeless, messageOf, type Envelope } from '#contracts';
import { Injectable } from '@nestjs/common';
import { SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { Database, isDiskFull, isOutage } from '../database/database.js';
import { Host } from '../host.js';
import { changeJob } from '../jobs/jobs.js';
import { Metrics } from '../metrics.js';
import { together } from '../together.js';
import { traceparentOf, Tracing } from '../tracing.js';
import { Outbox } from './outbox.js';
import * as steps from './step-queries.js';
import { Deferred, type Step } from './step.js';

export type Handler = (data: unknown, step: Step) => Promise<unknown>;

const ATTEMPTS = 4;
/** Nobody waits for these, so they keep trying for about six hours. */
const BACKGROUND_ATTEMPTS = 10;
/** A step that has taken its worker down this often is probably the cause. */
const CRASHES = 12;

class Interrupter {
  private readonly work = new AbortController();
  private readonly waits = new AbortController();
  readonly signals = { signal: this.work.signal, interruption: this.waits.signal };

  constructor() {
    setMaxListeners(0, this.work.signal, this.waits.signal);
  }

  endWaits(): void {
    this.waits.abort(new Deferred());
  }

  breakOff(): void {
    this.endWaits();
    this.work.abort(new Deferred());
  }
}

/** Claims each delivery, runs its handler, and decides what a failure means. */
@Injectable()
export class StepRunner {
  private readonly running = new Map<string, { interrupter: Interrupter; done: Promise<void> }>();
  /** The leases among those that the database has granted. */
  private readonly claimed = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly tracing: Tracing,
    private readonly host: Host,
    private readonly metrics: Metrics,
  ) {}

  get leases(): string[] {
    return [...this.running.keys()];
  }

  /** Rejects only if the outcome could not be recorded, so that the bus delivers again. */
  async run(envelope: Envelope, handler: Handler): Promise<void> {
    if (!this.host.worksOn({ tenant: envelope.tenant, id: envelope.jobId })) return;
    if (this.host.stopping.aborted) throw new Deferred();
    const lease = randomUUID();
    const interrupter = new Interrupter();
    const done = this.attempt(envelope, handler, lease, interrupter);
    this.running.set(lease, { interrupter, done });
    await done.finally(() => this.running.delete(lease));
  }

  async sendHeartbeats(): Promise<void> {
    const leases = [...this.claimed];
    if (leases.length === 0) return;
    const held = new Set(await steps.renewLeases(this.database, leases));
    for (const lease of leases) if (!held.has(lease)) this.running.get(lease)?.interrupter.breakOff();
  }

  /** Waits for the running steps, and breaks off those that outlast the grace period. */
  async drain(graceMs: number): Promise<void> {
    this.running.forEach(({ interrupter }) => interrupter.endWaits());
    const breakOff = setTimeout(
      () => this.running.forEach(({ interrupter }) => interrupter.breakOff()),
      graceMs,
    );
    await Promise.allSettled([...this.running.values()].map(({ done }) => done));
    clearTimeout(breakOff);
  }

  private async attempt(
    envelope: Envelope,
    handler: Handler,
    lease: string,
    { signals }: Interrupter,
  ): Promise<void> {
    const claim = await steps.claimStep(this.database, envelope, lease);
    if (!claim) return;
    this.claimed.add(lease);
    const { attempts, crashes, ...job } = claim;
    const { consumer: service, data } = EVENTS[envelope.subject];
    const span = this.tracing.start(service, `process ${envelope.subject}`, envelope.traceparent, {
      kind: SpanKind.CONSUMER,
      attributes: {
        'messaging.system': this.host.embedded ? 'dragoman' : 'nats',
        'messaging.operation.name': 'process',
        'messaging.operation.type': 'process',
        'messaging.destination.name': envelope.subject,
        'messaging.message.id': envelope.step,
        'dragoman.job.id': job.id,
      },
    });
    const started = performance.now();
    let committed = false;
    const commit: Step['commit'] = async (work) => {
      await this.outbox.commit(async (tx) => {
        // Each wait for an answer holds the locks, and in PGlite the whole database.
        // Through a promise, so that `work` throwing at once cannot leave the other statement unawaited.
        const [, events] = await together([steps.finishStep(tx, lease), Promise.resolve(tx).then(work)]);
        const announced = await together([
          steps.insertSteps(tx, job, events, traceparentOf(span)),
          steps.advanceWindow(tx, envelope, job),
        ]);
        return announced.flat();
      });
      committed = true;
    };
    const step: Step = { id: envelope.step, job, service, lease, span, ...signals, commit };
    try {
      if (crashes >= CRASHES)
        throw new Hopeless(`The step ${step.id} keeps stopping its worker; give it more memory.`);
      this.database.pool.checkRoom?.();
      await handler(data.parse(envelope.data), step);
      if (!committed) throw new Hopeless(`The handler of ${envelope.subject} ended without a commit.`);
    } catch (error) {
      await this.recover(envelope, step, attempts + 1, step.interruption.aborted ? new Deferred() : error);
    } finally {
      this.claimed.delete(lease);
      const labels = { service, subject: envelope.subject, outcome: committed ? 'done' : 'put_back' };
      this.metrics.observe('dragoman_step_seconds', labels, (performance.now() - started) / 1000);
      this.host.log.debug({ ...labels, job: job.id, trace_id: span.spanContext().traceId }, 'step ended');
      span.end();
    }
  }

  /** The timer only saves waiting for the sweeper. */
  private async putBack(envelope: Envelope, step: Step, waitMs: number, error?: string): Promise<void> {
    await steps.releaseStep(this.database, step.lease, waitMs, error);
    if (waitMs > 0 && waitMs < 5000) setTimeout(() => this.outbox.announce([envelope]), waitMs + 5).unref();
  }

  private async recover(envelope: Envelope, step: Step, attempt: number, error: unknown): Promise<void> {
    if (error instanceof Deferred) return this.putBack(envelope, step, error.waitMs);
    const diskFull = isDiskFull(error);
    const message = diskFull ? 'The disk is full; free some space, then resume.' : messageOf(error);
    step.span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', (error as Error).name);
    const context = { job: step.job.id, step: step.id, trace_id: step.span.spanContext().traceId, attempt };
    this.host.log.warn({ ...context, err: error }, 'step failed');

    const isBackground = BACKGROUND_SUBJECTS.includes(envelope.subject);
    if (isOutage(error)) return this.putBack(envelope, step, 1000);
    if (
      attempt < (isBackground ? BACKGROUND_ATTEMPTS : ATTEMPTS) &&
      !(diskFull || error instanceof BadInput || error instanceof Hopeless)
    ) {
      return this.putBack(envelope, step, 250 * 4 ** (attempt - 1), message);
    }
    await this.outbox.commit(async (tx) => {
      const halt = { cause: error instanceof BadInput ? 'input' : 'fault', message } as const;
      if ((await steps.failStep(tx, step.lease, message)) && !isBackground)
        await changeJob(tx, step.job, ['fail'], halt);
      return [];
    });
  }
}
