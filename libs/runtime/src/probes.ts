import { BadInput, codeOf } from '#contracts';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { Host } from './host.js';
import type { Infrastructure } from './infrastructure.js';
import type { Metrics } from './metrics.js';

/** `/healthz`, `/readyz` and `/metrics` for any service, on DRAGOMAN_PROBE_PORT. They hold no user's text, and need no key. */
export async function startProbes(
  metrics: Metrics,
  { database, bus, store }: Infrastructure,
  { settings, stopping }: Host,
): Promise<Server | undefined> {
  await metrics.enable();
  if (!settings.DRAGOMAN_PROBE_PORT) return undefined;
  const routes = new Map<string | undefined, () => Promise<string>>([
    ['/healthz', () => Promise.resolve('ok')],
    [
      '/readyz',
      () =>
        Promise.all([database.query('select 1'), bus.check(), store.check()]).then(
          () => (stopping.throwIfAborted(), 'ok'),
        ),
    ],
    ['/metrics', () => metrics.read()],
  ]);
  const server = createServer((request, response) => {
    const answer = (status: number, text: string) =>
      response.writeHead(status, { 'content-type': 'text/plain; version=0.0.4' }).end(text);
    const route = routes.get(request.url);
    if (!route) return answer(404, 'not found');
    void route().then(
      (text) => answer(200, text),
      () => answer(503, 'not ready'),
    );
  });
  await once(
    server.listen(Number(settings.DRAGOMAN_PROBE_PORT), settings.DRAGOMAN_PROBE_HOST ?? '127.0.0.1'),
    'listening',
  ).catch((error: unknown) => {
    throw new BadInput(
      `DRAGOMAN_PROBE_PORT ${settings.DRAGOMAN_PROBE_PORT} cannot be used (${codeOf(error)}); choose another.`,
    );
  });
  return server;
}
