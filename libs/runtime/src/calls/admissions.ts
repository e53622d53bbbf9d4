import { dollars, EVENTS } from '#contracts';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database, json } from '../database/database.js';
import { Host } from '../host.js';
import { Metrics } from '../metrics.js';
import { Outbox } from '../steps/outbox.js';
import { Deferred, type Step } from '../steps/step.js';
import { opensAt } from './hours.js';
import { Lane } from './lane.js';
import { admit, type Call } from './ledger.js';
import { limitsOf, monthlyBudgetOf } from './limits.js';
import { admitWithin, type SharedLimits } from './shared-limits.js';

/** With no back-off: the worker that had waited longest would ask least often, and lose each freed slot. */
const POLL_MS = { slot: 50, budget: 200 };
/** So that a worker that is started with other hours does not leave the step waiting for the old ones. */
const HOURS_RECHECK_MS = 60_000;

const sleepAbout = (ms: number, { interruption }: Step) =>
  sleep(ms * (0.5 + Math.random()), undefined, { signal: interruption });

/** The one door before each paid call: the job runs, the provider is open, the money is reserved and a slot is free. */
@Injectable()
export class Admissions {
  /** Of the calls that wait for the same slots, one at a time asks the database, and the jobs take turns. */
  private readonly lines = new Map<string, Lane>();
  private readonly waits = new Set<{ service: string; lane: Lane }>();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly host: Host,
    private readonly metrics: Metrics,
  ) {
    metrics.onRead(() => Promise.resolve(this.countWaits()));
  }

  /** Outside the provider's hours the step is put back until they begin, and the job says so. */
  async checkHours({ job }: Step, engine: string, peakHours: readonly string[] | undefined): Promise<void> {
    const until = opensAt(
      limitsOf(this.host.settingsFor(job)).limits.providers[engine]?.hours,
      peakHours,
      Date.now(),
    );
    if (!until) return;
    const message = `Waiting for the hours in which ${engine} may be called; set limits.providers.${engine}.hours to any to go on now.`;
    await this.database.query(
      "update jobs set halt = $3::jsonb where tenant = $1 and id = $2 and status = 'running'",
      [job.tenant, job.id, json({ cause: 'hours', message, until })],
    );
    throw new Deferred(Math.min(until.getTime() - Date.now(), HOURS_RECHECK_MS));
  }

  /** Waits until one of the calls, which differ only in their key, is admitted, and returns it. */
  async enter(step: Step, calls: readonly Call[], lane: Lane): Promise<Call> {
    const { engine, stage } = calls[0]!;
    const limits = this.limitsFor(step, engine, stage);
    const line = this.lineFor(`${engine} ${limits?.stage ? stage : ''}`);
    for (;;) {
      let result = line.isIdle ? await this.ask(step, calls, limits) : ('full' as const);
      if (result === 'full')
        result = await this.waiting(step, lane, async () => {
          const leave = await line.acquire(step.job, step.interruption);
          return this.untilSlot(step, calls, limits).finally(leave);
        });
      if (result !== 'wait') return result;
      await this.waiting(step, lane, () => sleepAbout(POLL_MS.budget, step));
    }
  }

  private async untilSlot(
    step: Step,
    calls: readonly Call[],
    limits: SharedLimits | undefined,
  ): Promise<Call | 'wait'> {
    for (;;) {
      const result = await this.ask(step, calls, limits);
      if (result !== 'full') return result;
      await sleepAbout(POLL_MS.slot, step);
    }
  }

  private async ask(
    step: Step,
    calls: readonly Call[],
    limits: SharedLimits | undefined,
  ): Promise<Call | 'full' | 'wait'> {
    step.interruption.throwIfAborted();
    this.database.pool.checkRoom?.();
    for (const call of calls) {
      const result = await (limits
        ? this.database.transaction((tx) => admitWithin(tx, call, limits))
        : admit(this.database, call));
      if (result === 'full') continue;
      if (result === 'admitted') return call;
      if (result === 'wait') return result;
      if (result === 'stopped') throw new Deferred();
      const message =
        'monthSpent' in result
          ? `The project has spent ${dollars(result.monthSpent)} of its ${dollars(limits!.monthlyBudget!)} for this month, and the next call could pass that; raise its monthly budget.`
          : `The job has spent ${dollars(result.spent)} of its ${dollars(result.budget)} budget, and its next call could pass that; raise it with --max-cost.`;
      await this.outbox.pause(step, { cause: 'monthSpent' in result ? 'limit' : 'budget', message });
    }
    return 'full';
  }

  private lineFor(name: string): Lane {
    if (!this.lines.has(name)) this.lines.set(name, new Lane({ start: 1, most: 1, queues: false }));
    return this.lines.get(name)!;
  }

  private waiting<T>({ service }: Step, lane: Lane, wait: () => Promise<T>): Promise<T> {
    const entry = { service, lane };
    this.waits.add(entry);
    return wait().finally(() => this.waits.delete(entry));
  }

  /** Those queued in a lane behind a call that waits here count too: another worker could not start them either. */
  private countWaits(): void {
    const counts = new Map<string, number>(Object.values(EVENTS).map(({ consumer }) => [consumer, 0]));
    const counted = new Set<Lane>();
    for (const { service, lane } of this.waits) {
      counts.set(service, (counts.get(service) ?? 0) + 1 + (counted.has(lane) ? 0 : lane.waiting));
      counted.add(lane);
    }
    for (const [service, count] of counts)
      this.metrics.set('dragoman_calls_awaiting_admission', { service }, count);
  }

  /** Undefined where none is set, and admission is one statement with no lock. */
  private limitsFor({ job }: Step, engine: string, stage: string): SharedLimits | undefined {
    const settings = this.host.settingsFor(job);
    const { inFlight: overall, stages, providers } = limitsOf(settings).limits;
    const { inFlight, requestsPerMinute, tokensPerMinute } = providers[engine] ?? {};
    const limits = {
      overall,
      stage: stages[stage],
      inFlight,
      requestsPerMinute,
      tokensPerMinute,
      monthlyBudget: monthlyBudgetOf(job.project, settings),
    };
    return Object.values(limits).some((limit) => limit !== undefined) ? limits : undefined;
  }
}
