import { BadInput, type Halt } from '#contracts';
import { ProviderError, type Usage } from '#providers';
import { Injectable } from '@nestjs/common';
import { SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database, isOutage } from '../database/database.js';
import { Host } from '../host.js';
import { changeJob } from '../jobs/jobs.js';
import { Outbox } from '../steps/outbox.js';
import { Deferred, type Step } from '../steps/step.js';
import { sha256 } from '../store/object-store.js';
import { traceparentOf, Tracing } from '../tracing.js';
import type { LimitOptions } from './adaptive-limit.js';
import { Lane } from './lane.js';
import { admit, settle, storedReply, type Call, type Outcome } from './ledger.js';

/** One call to an outside engine. */
export interface Order<Reply> {
  stage: string;
  operation: string;
  engine: string;
  model: string;
  /** Calls to one server and model share a lane. */
  server?: string;
  limit: LimitOptions;
  /** All that decides the reply. Its hash is the reply's name in the store. */
  request: unknown;
  /** Another number asks the same thing anew, so that a bad reply never answers its own retry. */
  attempt: number;
  /** US dollars; 0 where the price is not known. */
  worstCase: number;
  timeoutMs: number;
  /** The job can do without it, so an account with no credit fails the call instead of pausing the job. */
  dispensable?: boolean;
  /** What a replay takes for the reply if none is stored. Without it, a replay makes the call, which must be free. */
  unbought?: Reply;
  send(signal: AbortSignal): Promise<{ reply: Reply; usd: number | null; usage?: Usage }>;
}

const TRIES = { passing: 7, unreachable: 3, timeout: 2 };
/** A provider that has turned every call away for this long has run into a quota, so the job pauses. */
const LONGEST_REFUSAL_MS = 180_000;

/** Buys each reply once: stored before it is used, admitted against the budget, and entered in the ledger. */
@Injectable()
export class Purchases {
  private readonly lanes = new Map<string, Lane>();
  private readonly underWay = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly tracing: Tracing,
    private readonly host: Host,
  ) {}

  async buy<Reply>(step: Step, order: Order<Reply>): Promise<{ reply: Reply; hash: string }> {
    const { tenant, project } = step.job;
    const hash = sha256(
      JSON.stringify([tenant, project, order.engine, order.model, order.attempt, order.request]),
    );
    // A twin waits for the first and then finds its reply. If the first gave up, that was for its own job's reasons.
    while (this.underWay.has(hash)) await this.underWay.get(hash)!.catch(() => undefined);
    const purchase = storedReply<Reply>(this.database, step.job, hash)
      .then(
        (stored) =>
          stored ??
          (step.job.settings.replayOf ? order.unbought : undefined) ??
          this.sendUntilAnswered(step, order, hash),
      )
      .finally(() => this.underWay.delete(hash));
    this.underWay.set(hash, purchase);
    return { reply: await purchase, hash };
  }

  private async sendUntilAnswered<Reply>(step: Step, order: Order<Reply>, hash: string): Promise<Reply> {
    const lane = this.laneOf(order);
    let refusedSince: number | undefined;
    try {
      for (let failures = 0; ;) {
        await lane.acquire(`${step.job.tenant}/${step.job.id}`, step.interruption);
        let result;
        try {
          result = await this.sendOnce(step, order, hash, lane);
          if (result instanceof ProviderError && result.fault === 'busy') lane.refused(result.retryAfterMs);
        } finally {
          lane.release();
        }
        if (!(result instanceof ProviderError)) return result;
        if (result.fault === 'busy') {
          refusedSince = Math.max(refusedSince ?? Date.now(), lane.answeredAt ?? 0);
          const hopeless = Date.now() + (result.retryAfterMs ?? 0) - refusedSince > LONGEST_REFUSAL_MS;
          if (hopeless)
            await this.pause(step, { cause: 'limit', message: `${result.message} Resume later.` });
        } else await this.giveUpIfDue(step, order, result, ++failures, lane);
        const backoffMs = 100 * 2 ** failures * (0.75 + Math.random() / 2);
        await sleep(Math.min(result.retryAfterMs ?? backoffMs, LONGEST_REFUSAL_MS), undefined, {
          signal: step.interruption,
        });
      }
    } catch (error) {
      throw step.interruption.aborted ? new Deferred() : error;
    }
  }

  private async giveUpIfDue(
    step: Step,
    order: Order<unknown>,
    error: ProviderError,
    failures: number,
    lane: Lane,
  ): Promise<void> {
    const { fault, message } = error;
    if (fault === 'credit' && order.dispensable) throw new BadInput(message);
    if (fault === 'credit') await this.pause(step, { cause: 'credit', message });
    if (fault === 'key') throw new BadInput(message);
    if (fault === 'rejected') throw lane.answeredAt ? error : new BadInput(message);
    // A server that has answered before is probably restarting; one that never has is probably a wrong address.
    if (fault === 'unreachable' && !lane.answeredAt && failures >= TRIES.unreachable)
      throw new BadInput(message);
    if (fault === 'too-long' || failures >= (fault === 'timeout' ? TRIES.timeout : TRIES.passing))
      throw error;
  }

  private async sendOnce<Reply>(step: Step, order: Order<Reply>, hash: string, lane: Lane) {
    const { stage, engine, model } = order;
    const reserved = Math.ceil(order.worstCase * 1e9) / 1e9;
    const call: Call = {
      id: randomUUID(),
      job: step.job,
      lease: step.lease,
      stage,
      engine,
      model,
      hash,
      reserved,
    };
    await this.waitForAdmission(step, call);
    const span = this.tracing.start(step.service, `${order.operation} ${model}`, traceparentOf(step.span), {
      kind: SpanKind.CLIENT,
      attributes: {
        'gen_ai.operation.name': order.operation,
        'gen_ai.provider.name': engine,
        'gen_ai.request.model': model,
      },
    });
    const { generation } = lane.limit;
    const started = Date.now();
    const abort = new AbortController();
    const breakOff = () => abort.abort();
    const timer = setTimeout(breakOff, order.timeoutMs);
    step.signal.addEventListener('abort', breakOff);
    try {
      const { reply, usd, usage } = await order.send(abort.signal);
      lane.answeredAt = Date.now();
      lane.limit.succeeded(generation, Date.now() - started, usage?.outputTokens ?? 0, lane.wanted);
      span.setAttributes({
        'gen_ai.usage.input_tokens': usage?.inputTokens,
        'gen_ai.usage.output_tokens': usage?.outputTokens,
      });
      await this.settleSurely(call, { state: 'paid', reply, usd, usage });
      return reply;
    } catch (thrown) {
      const late = `${engine} gave no reply within ${Math.round(order.timeoutMs / 1000)} s; check that it is not overloaded.`;
      const error = abort.signal.aborted ? new ProviderError('timeout', late) : thrown;
      if (!(error instanceof ProviderError)) throw error;
      span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', error.fault);
      if (error.fault === 'timeout' && !step.signal.aborted) lane.limit.halve(generation);
      await this.settleSurely(call, { state: error.fault === 'timeout' ? 'lost' : 'failed' });
      return error;
    } finally {
      clearTimeout(timer);
      step.signal.removeEventListener('abort', breakOff);
      span.end();
    }
  }

  private async waitForAdmission(step: Step, call: Call): Promise<void> {
    const signal = step.interruption;
    for (;;) {
      signal.throwIfAborted();
      const admission = await admit(this.database, call);
      if (admission === 'admitted') return;
      if (admission === 'stopped') throw new Deferred();
      if (admission !== 'wait') {
        const money = `$${admission.spent.toFixed(4)} of its $${admission.budget} budget`;
        const message = `The job has spent ${money}, and its next call could pass that; raise it with --max-cost.`;
        await this.pause(step, { cause: 'budget', message });
      }
      await sleep(100 + Math.random() * 200, undefined, { signal });
    }
  }

  /** The reply is paid for, so it is worth waiting for the database to come back. */
  private async settleSurely(call: Call, outcome: Outcome): Promise<void> {
    for (;;) {
      try {
        return await settle(this.database, call, outcome);
      } catch (error) {
        if (!isOutage(error) || this.host.stopping.aborted) throw error;
        await sleep(500);
      }
    }
  }

  private async pause(step: Step, halt: Halt): Promise<never> {
    await this.outbox.commit((tx) => changeJob(tx, step.job, ['pause'], halt).then(() => []));
    throw new Deferred();
  }

  private laneOf({ engine, model, server, limit }: Order<unknown>): Lane {
    const key = JSON.stringify([engine, model, server, limit]);
    if (!this.lanes.has(key)) this.lanes.set(key, new Lane(limit));
    return this.lanes.get(key)!;
  }
}
