import { Bus, Database, Host, Metrics, ObjectStore } from '#runtime';
import { Controller, ForbiddenException, Header, ServiceUnavailableException } from '@nestjs/common';
import * as z from 'zod';
import { isOperator } from './access/keys.js';
import { Calling, type Caller } from './http/caller.js';
import { Route } from './http/route.js';

const health = z.object({ status: z.literal('ok') });

@Controller()
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly store: ObjectStore,
    private readonly host: Host,
    private readonly metrics: Metrics,
  ) {}

  @Route({
    method: 'GET',
    path: '/metrics',
    summary: 'Metrics of the whole installation, for its operator',
    role: 'admin',
    response: 'text/plain',
  })
  @Header('content-type', 'text/plain; version=0.0.4')
  measure(@Calling() caller: Caller): Promise<string> {
    if (caller.key && !isOperator(caller))
      throw new ForbiddenException('Only the operator reads the metrics.');
    return this.metrics.read();
  }

  @Route({
    method: 'GET',
    path: '/healthz',
    summary: 'Whether the process runs',
    role: 'anyone',
    response: health,
  })
  alive() {
    return { status: 'ok' };
  }

  @Route({
    method: 'GET',
    path: '/readyz',
    summary: 'Whether the database, the bus and the store answer',
    role: 'anyone',
    response: health.extend({ mode: z.string() }),
  })
  async ready() {
    const checks = {
      database: this.database.query('select 1'),
      bus: this.bus.check(),
      store: this.store.check(),
    };
    const results = await Promise.allSettled(Object.values(checks));
    const away = Object.keys(checks).filter((_, i) => results[i]!.status === 'rejected');
    if (away.length > 0) throw new ServiceUnavailableException(`Not answering: ${away.join(', ')}.`);
    return { status: 'ok', mode: this.host.embedded ? 'embedded' : 'distributed' };
  }
}
