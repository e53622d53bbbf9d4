import { Bus, Database, Host, ObjectStore } from '#runtime';
import { Controller, Get, ServiceUnavailableException } from '@nestjs/common';

@Controller()
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly store: ObjectStore,
    private readonly host: Host,
  ) {}

  @Get('healthz')
  alive() {
    return { status: 'ok' };
  }

  @Get('readyz')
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
