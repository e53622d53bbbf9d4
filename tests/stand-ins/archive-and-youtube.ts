import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * The server under the release targets' stand-ins. A pattern is matched against `METHOD /path?query`, and each
 * script acts once, on the first match after `skip` others.
 *
 * - `requests`: everything that arrived
 * - `drop(pattern, {after})`: cuts the connection, before the request takes effect or after
 * - `hold(pattern, {after})`: stops there; gives `{reached, release}`
 * - `answer(pattern, reply)`: sends `{status, headers, body}` in place of the service's own reply
 */
export async function startScripted(route) {
  const scripts = [];
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const chunks = await incoming.toArray().catch(() => undefined);
    if (!chunks) return;
    const { method, headers } = incoming;
    const line = `${method} ${incoming.url}`;
    const request = { line, method, headers, url: new URL(incoming.url, url), body: Buffer.concat(chunks) };
    requests.push({ line, headers, size: request.body.length });
    const at = scripts.findIndex((script) => script.pattern.test(line) && script.skip-- <= 0);
    const script = at < 0 ? undefined : scripts.splice(at, 1)[0];
    let reply = script?.reply ?? (script?.after ? route(request) : undefined);
    await script?.wait?.();
    if (script?.drop) return outgoing.destroy();
    reply ??= route(request);
    const { status = 200, body = '' } = reply;
    const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
    outgoing.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...reply.headers });
    outgoing.end(isJson ? JSON.stringify(body) : body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const add = (pattern, script) => void scripts.push({ pattern, skip: 0, ...script });
  return {
    url,
    requests,
    count: (pattern) => requests.filter(({ line }) => pattern.test(line)).length,
    drop: (pattern, options = {}) => add(pattern, { drop: true, ...options }),
    answer: (pattern, reply, options = {}) => add(pattern, { reply, ...options }),
    hold(pattern, options = {}) {
      let arrive, release;
      const reached = new Promise((resolve) => (arrive = resolve));
      const released = new Promise((resolve) => (release = resolve));
      add(pattern, { wait: () => (arrive(), released), ...options });
      return { reached, release };
    },
    close: () => new Promise((done) => server.close(done).closeAllConnections()),
  };
}
