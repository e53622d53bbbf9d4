import { BadInput } from '#contracts';
import { ProviderError, UnreadReply, type Usage } from '#providers';
import { Injectable } from '@nestjs/common';
import { SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database, isDiskFull, isOutage } from '../database/database.js';
import { Host } from '../host.js';
import { Metrics } from '../metrics.js';
import { Outbox } from '../steps/outbox.js';
import { Deferred, type Step } from '../steps/step.js';
import { sha256 } from '../store/object-store.js';
import { traceparentOf, Tracing } from '../tracing.js';
import { Admissions } from './admissions.js';
import { keyId, KeyRing } from './key-ring.js';
import { Lane } from './lane.js';
import { settle, storedReply, type Call, type Outcome } from './ledger.js';
import { NobodyThere, type Order } from './order.js';

const TRIES = { passing: 7, unreachable: 3, timeout: 2 };
/** A provider that has turned every call away for this long has run into a quota, so the job pauses. */
const LONGEST_REFUSAL_MS = 180_000;

/** Buys each reply once: stored before it is used, admitted against the budget, and entered in the ledger. */
@Injectable()
export class Purchases {
  private readonly lanes = new Map<string, Lane>();
  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly keys = new KeyRing();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly admissions: Admissions,
    private readonly tracing: Tracing,
    private readonly metrics: Metrics,
    private readonly host: Host,
  ) {}

  /** Of the least crowded lane in use, so that one slow model does not hold up the work for another. */
  get backlog(): number {
    const used = [...this.lanes.values()].filter(({ isIdle }) => !isIdle);
    return used.length > 0 ? Math.min(...used.map(({ backlog }) => backlog)) : 0;
  }

  /** The reply if it has been bought, with no call. */
  stored<Reply>(step: Step, order: Order<Reply>): Promise<Reply | undefined> {
    return storedReply<Reply>(this.database, step.job, hashOf(step, order));
  }

  /** `isNew`: the reply did not come from the store. */
  async buy<Reply>(step: Step, order: Order<Reply>): Promise<{ reply: Reply; hash: string; isNew: boolean }> {
    const hash = hashOf(step, order);
    // A twin waits for the first and then finds its reply. If the first gave up, that was for its own job's reasons.
    while (this.underWay.has(hash)) await this.underWay.get(hash)!.catch(() => undefined);
    const purchase = storedReply<Reply>(this.database, step.job, hash)
      .then(async (stored) => ({
        reply:
          stored ??
          (step.job.settings.replayOf ? order.unbought : undefined) ??
          (await this.sendUntilAnswered(step, order, hash)),
        hash,
        isNew: stored === undefined,
      }))
      .finally(() => this.underWay.delete(hash));
    this.underWay.set(hash, purchase);
    return purchase;
  }

  private async sendUntilAnswered<Reply>(step: Step, order: Order<Reply>, hash: string): Promise<Reply> {
    const lane = this.laneOf(order);
    let refusedSince: number | undefined;
    try {
      for (let failures = 0; ;) {
        const { result, key } = await this.sendInTurn(step, order, hash, lane);
        if (!(result instanceof ProviderError)) return result;
        if ((result.fault === 'key' || result.fault === 'credit') && this.keys.setAside(key, order.keys))
          continue;
        if (result.fault === 'busy') {
          refusedSince = Math.max(refusedSince ?? Date.now(), lane.answeredAt ?? 0);
          const hopeless = Date.now() + (result.retryAfterMs ?? 0) - refusedSince > LONGEST_REFUSAL_MS;
          if (hopeless)
            await this.outbox.pause(step, { cause: 'limit', message: `${result.message} Resume later.` });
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
    if (fault === 'key' || (fault === 'credit' && order.dispensable)) throw new BadInput(message);
    if (fault === 'credit') await this.outbox.pause(step, { cause: 'credit', message });
    if (fault === 'rejected') throw lane.answeredAt ? error : new BadInput(message);
    // A server that has answered before is probably restarting; one that never has is probably a wrong address.
    if (
      fault === 'unreachable' &&
      !lane.answeredAt &&
      failures >= TRIES.unreachable &&
      !(await this.hasAnswered(step, order))
    )
      throw new NobodyThere(message);
    if (fault === 'too-long' || failures >= (fault === 'timeout' ? TRIES.timeout : TRIES.passing))
      throw error;
  }

  /** Other workers of a fleet may have reached it just before. */
  private async hasAnswered({ job }: Step, { engine, model }: Order<unknown>): Promise<boolean> {
    const recent =
      "select 1 from calls where started_at > now() - interval '10 minutes' and tenant = $1 and engine = $2 and model = $3 and state = 'paid' limit 1";
    return !this.host.embedded && (await this.database.query(recent, [job.tenant, engine, model])).length > 0;
  }

  private async sendInTurn<Reply>(step: Step, order: Order<Reply>, hash: string, lane: Lane) {
    const release = await lane.acquire(step.job, step.interruption);
    try {
      const { stage, engine, model, tokens = 0 } = order;
      await this.admissions.checkHours(step, engine, order.peakHours);
      const keys = this.keys.next(order.keys);
      const reserved = Math.ceil(order.worstCase * 1e9) / 1e9;
      const planned = {
        id: randomUUID(),
        job: step.job,
        lease: step.lease,
        stage,
        engine,
        model,
        hash,
        reserved,
        tokens,
      };
      const call = await this.admissions.enter(
        step,
        keys.map((key) => ({ ...planned, keyId: keyId(key) })),
        lane,
      );
      const key = keys.find((each) => keyId(each) === call.keyId);
      const result = await this.send(step, order, call, lane, key);
      if (result instanceof ProviderError && result.fault === 'busy') lane.refused(result.retryAfterMs);
      return { result, key };
    } finally {
      release();
    }
  }

  private async send<Reply>(
    step: Step,
    order: Order<Reply>,
    call: Call,
    lane: Lane,
    key: string | undefined,
  ) {
    const { engine, model, operation, timeoutMs } = order;
    const span = this.tracing.start(step.service, `${operation} ${model}`, traceparentOf(step.span), {
      kind: SpanKind.CLIENT,
      attributes: {
        'gen_ai.operation.name': operation,
        'gen_ai.provider.name': engine,
        'gen_ai.request.model': model,
        'dragoman.prompt': order.prompt,
        'dragoman.stage': order.stage,
      },
    });
    const { generation } = lane.limit;
    const started = Date.now();
    const abort = new AbortController();
    const breakOff = () => abort.abort();
    const timer = setTimeout(breakOff, timeoutMs);
    step.signal.addEventListener('abort', breakOff);
    try {
      const { reply, usd, usage } = await order.send(abort.signal, key);
      lane.answeredAt = Date.now();
      lane.limit.succeeded(generation, Date.now() - started, usage?.outputTokens ?? 0, lane.wanted);
      span.setAttributes({
        'gen_ai.usage.input_tokens': usage?.inputTokens,
        'gen_ai.usage.output_tokens': usage?.outputTokens,
      });
      await this.settleSurely(call, { state: 'paid', reply, usd, usage });
      this.count(call, 'paid', usd, usage);
      return reply;
    } catch (thrown) {
      const late = `${engine} gave no reply within ${Math.round(timeoutMs / 1000)} s; check that it is not overloaded.`;
      const error = abort.signal.aborted ? new ProviderError('timeout', late) : thrown;
      if (!(error instanceof ProviderError)) throw error;
      span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', error.fault);
      if (error.fault === 'timeout' && !step.signal.aborted) lane.limit.halve(generation);
      const mayBeBilled = error.fault === 'timeout' || error instanceof UnreadReply;
      await this.settleSurely(call, { state: mayBeBilled ? 'lost' : 'failed' });
      this.count(call, error.fault);
      return error;
    } finally {
      clearTimeout(timer);
      step.signal.removeEventListener('abort', breakOff);
      span.end();
    }
  }

  /** The reply is paid for, so it is worth waiting for the database to come back or to get room. */
  private async settleSurely(call: Call, outcome: Outcome): Promise<void> {
    for (let tries = 0; ; tries++) {
      try {
        return await settle(this.database, call, outcome);
      } catch (error) {
        if (!(isOutage(error) || isDiskFull(error)) || this.host.stopping.aborted) throw error;
        if (tries === 0) this.host.log.warn({ err: error, job: call.job.id }, 'waiting to store a reply');
        await sleep(500);
      }
    }
  }

  private count({ stage, engine, model }: Call, outcome: string, usd?: number | null, usage?: Usage): void {
    const labels = { stage, engine, model };
    this.metrics.add('dragoman_calls_total', { ...labels, outcome });
    this.metrics.add('dragoman_cost_usd_total', labels, usd ?? 0);
    this.metrics.add('dragoman_tokens_total', { ...labels, type: 'input' }, usage?.inputTokens ?? 0);
    this.metrics.add('dragoman_tokens_total', { ...labels, type: 'output' }, usage?.outputTokens ?? 0);
  }

  private laneOf({ engine, model, server, limit }: Order<unknown>): Lane {
    const key = JSON.stringify([engine, model, server, limit]);
    if (!this.lanes.has(key)) this.lanes.set(key, new Lane(limit));
    return this.lanes.get(key)!;
  }
}

function hashOf(
  { job: { tenant, project } }: Step,
  { engine, model, attempt, request }: Order<unknown>,
): string {
  return sha256(JSON.stringify([tenant, project, engine, model, attempt, request]));
}
