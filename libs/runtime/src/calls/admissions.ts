import { dollars } from '#contracts';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database, json } from '../database/database.js';
import { Host } from '../host.js';
import { Metrics } from '../metrics.js';
import { Outbox } from '../steps/outbox.js';
import { Deferred, type Step } from '../steps/step.js';
import { opensAt } from './hours.js';
import { admit, type Call } from './ledger.js';
import { limitsOf, monthlyBudgetOf } from './limits.js';
import { admitWithin, type SharedLimits } from './shared-limits.js';

const POLL_MS = { slot: 20, longest: 400, budget: 200 };

/** The one door before each paid call: the job runs, the provider is open, the money is reserved and a slot is free. */
@Injectable()
export class Admissions {
  /** Of the calls that wait for the same slots, one at a time asks the database. */
  private readonly lines = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly host: Host,
    private readonly metrics: Metrics,
  ) {}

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
    throw new Deferred(until.getTime() - Date.now());
  }

  /** Waits until one of the calls, which differ only in their key, is admitted, and returns it. */
  async enter(step: Step, calls: readonly Call[]): Promise<Call> {
    const { engine, stage } = calls[0]!;
    const limits = this.limitsFor(step, engine, stage);
    const line = `${engine} ${limits?.stage ? stage : ''}`;
    for (;;) {
      let result = this.lines.has(line) ? ('full' as const) : await this.ask(step, calls, limits);
      if (result === 'full')
        result = await this.waiting(step, () => this.inLine(line, () => this.untilSlot(step, calls, limits)));
      if (result !== 'wait') return result;
      await this.waiting(step, () =>
        sleep(POLL_MS.budget * (0.5 + Math.random()), undefined, { signal: step.interruption }),
      );
    }
  }

  private async untilSlot(
    step: Step,
    calls: readonly Call[],
    limits: SharedLimits | undefined,
  ): Promise<Call | 'wait'> {
    for (let waitMs = POLL_MS.slot; ; waitMs = Math.min(POLL_MS.longest, waitMs * 1.2)) {
      const result = await this.ask(step, calls, limits);
      if (result !== 'full') return result;
      await sleep(waitMs, undefined, { signal: step.interruption });
    }
  }

  private async ask(
    step: Step,
    calls: readonly Call[],
    limits: SharedLimits | undefined,
  ): Promise<Call | 'full' | 'wait'> {
    step.interruption.throwIfAborted();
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

  private inLine<T>(line: string, work: () => Promise<T>): Promise<T> {
    const turn = (this.lines.get(line) ?? Promise.resolve()).then(work, work);
    this.lines.set(line, turn);
    return turn.finally(() => this.lines.get(line) === turn && this.lines.delete(line));
  }

  private waiting<T>({ service }: Step, wait: () => Promise<T>): Promise<T> {
    this.metrics.add('dragoman_calls_awaiting_admission', { service });
    return wait().finally(() => this.metrics.add('dragoman_calls_awaiting_admission', { service }, -1));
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
