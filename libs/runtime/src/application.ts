import type { ServiceName } from '#contracts';
import { Module, type INestApplication, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { pino } from 'pino';
import { BusTransport, RethrowFilter } from './bus/bus-transport.js';
import { limitsOf } from './calls/limits.js';
import { Purchases } from './calls/purchases.js';
import { migrate } from './database/migrate.js';
import { Host } from './host.js';
import type { Infrastructure } from './infrastructure.js';
import type { LaunchOptions } from './launch.js';
import { dataFolder } from './load-settings.js';
import { Metrics } from './metrics.js';
import { startProbes } from './probes.js';
import { RuntimeModule } from './runtime.module.js';
import { StepRunner } from './steps/step-runner.js';
import { Sweeper } from './steps/sweeper.js';
import { Tracing } from './tracing.js';

export interface Service {
  name: ServiceName;
  module: Type;
  /** For the service that takes HTTP: makes the application, and has it listen. */
  http?: {
    create(root: object, host: Host): Promise<INestApplication>;
    listen(application: INestApplication, port: number | undefined): Promise<string>;
  };
}

/** Long enough for the calls in flight, which are paid for, to come back. */
const GRACE_MS = 60_000;

@Module({})
class RootModule {}

/** Runs any set of services as one Nest application. */
export async function startApplication(
  services: Service[],
  infrastructure: Infrastructure,
  options: LaunchOptions,
) {
  const { settings, transient = false } = options;
  const { embedded, database, bus } = infrastructure;
  // Wrong limits are refused now, not at the first call.
  limitsOf(settings);
  const log = pino({ level: settings.DRAGOMAN_LOG_LEVEL ?? (transient ? 'silent' : 'info') }, process.stderr);
  const host = new Host({ settings, embedded, transient, log, token: randomBytes(24).toString('hex') });
  const tracing = await Tracing.open(settings, embedded ? join(dataFolder(settings), 'traces') : undefined);
  const imports = [RuntimeModule.on(infrastructure, host, tracing), ...services.map(({ module }) => module)];
  const root = { module: RootModule, imports };

  const http = services.find((service) => service.http)?.http;
  const web = await http?.create(root, host);
  const names = services.map(({ name }) => name);
  const strategy: BusTransport = new BusTransport(
    bus,
    () => workers.get(StepRunner),
    () => workers.get(Purchases).backlog,
    names,
  );
  const workers = web
    ? web.connectMicroservice({ strategy }, { deferInitialization: true })
    : await NestFactory.createMicroservice(root, { strategy, logger: false, abortOnError: false });
  workers.useGlobalFilters(new RethrowFilter());
  await web?.init();

  await migrate(database);
  const url = web && (await http!.listen(web, options.port));
  const sweeper = workers.get(Sweeper);
  await sweeper.start();
  await workers.listen();
  const probes = transient ? undefined : await startProbes(workers.get(Metrics), infrastructure, host);

  async function stop(): Promise<void> {
    // A command's last act may have queued webhooks, which would otherwise wait for the next command.
    if (transient && embedded) await sweeper.sweep().catch(() => undefined);
    host.beginStopping();
    await bus.stopConsuming();
    await workers.get(StepRunner).drain(GRACE_MS);
    await (web ?? workers).close();
    await sweeper.stop();
    probes?.close();
    await tracing.close();
  }
  return { url, token: host.token, stop };
}
