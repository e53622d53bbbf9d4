import { Injectable } from '@nestjs/common';
import type { Counter, Gauge, Histogram, Registry } from 'prom-client';

const CALL = ['stage', 'engine', 'model'] as const;

/** Every metric that the services export. Those of queues and jobs are the whole installation's; the rest, one process's. */
export const METRICS = {
  dragoman_queue_depth: ['Gauge', 'Steps of running jobs that are due or under way.', ['service', 'subject']],
  dragoman_queue_age_seconds: [
    'Gauge',
    'How long the oldest unclaimed step has been due.',
    ['service', 'subject'],
  ],
  dragoman_jobs: ['Gauge', 'Jobs that have not ended well, by status.', ['status']],
  dragoman_calls_awaiting_admission: [
    'Gauge',
    'Calls held by a shared limit or a budget. More workers would not help them.',
    ['service'],
  ],
  dragoman_step_seconds: ['Histogram', 'How long steps take.', ['service', 'subject', 'outcome']],
  dragoman_calls_total: ['Counter', 'Calls to engines, by how they ended.', [...CALL, 'outcome']],
  dragoman_tokens_total: ['Counter', 'Tokens in and out.', [...CALL, 'type']],
  dragoman_cost_usd_total: ['Counter', 'What the calls cost, in US dollars.', CALL],
  dragoman_findings_total: ['Counter', 'Findings of the gates and the auditor.', ['gate', 'severity']],
  dragoman_verdicts_total: ['Counter', 'Verdicts on units. The state "repair" counts repairs.', ['state']],
} as const;

type Name = keyof typeof METRICS;
type Labels<N extends Name> = Record<(typeof METRICS)[N][2][number], string>;

const BUCKETS = [0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 300, 1800];

/** Counts nothing until it is enabled, so that a short command does not load the client. */
@Injectable()
export class Metrics {
  private registry: Registry | undefined;
  private readonly collectors: (() => Promise<void>)[] = [];

  async enable(): Promise<void> {
    const client = await import('prom-client');
    const registry = (this.registry = new client.Registry());
    client.collectDefaultMetrics({ register: registry });
    for (const [name, [kind, help, labelNames]] of Object.entries(METRICS)) {
      new client[kind]({
        name,
        help,
        labelNames: [...labelNames],
        registers: [registry],
        ...(kind === 'Histogram' && { buckets: BUCKETS }),
      });
    }
  }

  add<N extends Name>(name: N, labels: Labels<N>, amount = 1): void {
    this.find<Counter>(name)?.inc(labels, amount);
  }

  set<N extends Name>(name: N, labels: Labels<N>, value: number): void {
    this.find<Gauge>(name)?.set(labels, value);
  }

  observe<N extends Name>(name: N, labels: Labels<N>, value: number): void {
    this.find<Histogram>(name)?.observe(labels, value);
  }

  /** `collect` sets gauges before each reading. */
  onRead(collect: () => Promise<void>): void {
    this.collectors.push(collect);
  }

  /** In Prometheus's text format. A collector that fails leaves its last values. */
  async read(): Promise<string> {
    await Promise.allSettled(this.collectors.map((collect) => collect()));
    return (await this.registry?.metrics()) ?? '';
  }

  private find<T>(name: Name): T | undefined {
    return this.registry?.getSingleMetric(name) as T | undefined;
  }
}
