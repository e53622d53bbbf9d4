import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** An OTLP/HTTP collector that keeps the spans it is sent. */
export async function startCollector() {
  const spans = [];
  const server = createServer(async (request, response) => {
    for (const { resource, scopeSpans } of (await json(request).catch(() => ({}))).resourceSpans ?? []) {
      const service = resource.attributes.find(({ key }) => key === 'service.name').value.stringValue;
      for (const span of scopeSpans.flatMap((scope) => scope.spans)) spans.push({ ...span, service });
    }
    response.end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const settings = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_BSP_SCHEDULE_DELAY: '100',
  };
  return { spans, settings, close: () => (server.closeAllConnections(), server.close()) };
}
