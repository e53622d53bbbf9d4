import { once } from 'node:events';
import { createServer } from 'node:http';

/** What the stand-ins hear unless they are given a reply: text, start and end in seconds, and speaker from 0. */
export const HEARD = [
  ['Good', 0.5, 0.8, 0],
  ['morning,', 0.8, 1.3, 0],
  ['Ada.', 1.3, 1.8, 0],
  ['Come', 2.5, 2.8, 1],
  ['in.', 2.8, 3.1, 1],
] as const;

export const bare = (text) => text.replace(/[.,]$/, '');

/**
 * The part that the speech services' stand-ins share.
 *
 * - `reply`: the transcript to serve, such as a recorded one
 * - `submissions`: the options and audio of each accepted transcription; `requests`: everything that arrived
 * - `holding`: while true, jobs stay in processing and synchronous calls get no answer
 * - `jobError`: ends jobs as failed, with these words
 * - `failNext(name)`: answers the next request with one of the service's `errors`, or as `garbage` or `dropped`
 */
export async function startSpeechStandIn({
  engine,
  variables,
  path = '',
  scheme,
  errors,
  route,
  reply,
  key = 'test-key',
}) {
  const script = [];
  const standIn = {
    engine,
    errors,
    reply,
    requests: [],
    submissions: [],
    holding: false,
    jobError: undefined,
    url: '',
    settings: {},
    failNext: (name) => script.push(name),
    close: () => new Promise((done) => server.close(done).closeAllConnections()),
  };

  const server = createServer(async (incoming, outgoing) => {
    const chunks = await incoming.toArray().catch(() => []);
    const request = new Request(new URL(incoming.url, standIn.url), {
      method: incoming.method,
      headers: incoming.headers,
      body: incoming.method === 'POST' ? Buffer.concat(chunks) : undefined,
    });
    standIn.requests.push({ method: incoming.method, url: incoming.url, headers: incoming.headers });
    const isLetIn = !key || incoming.headers.authorization === scheme + key;
    const scripted = isLetIn ? script.shift() : 'key';
    if (scripted === 'dropped') return outgoing.destroy();
    if (scripted === 'garbage') return outgoing.end('<html>Welcome</html>');
    const answer = scripted ? errors[scripted] : await route(request, new URL(request.url), standIn);
    if (answer === 'hold') return;
    const { status = 200, body, headers } = answer ?? { status: 404, body: { error: 'Not found' } };
    outgoing.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  standIn.url = `http://127.0.0.1:${server.address().port}`;
  standIn.settings = {
    [variables.key]: key,
    [variables.address]: standIn.url + path,
    DRAGOMAN_TRUSTED_ORIGINS: standIn.url,
  };
  return standIn;
}
