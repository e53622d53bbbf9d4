import { once } from 'node:events';
import { createServer, request } from 'node:http';

/** Serves a gateway under a sub-path, which it strips. `strays` are the requests that fell outside it. */
export async function startProxy(gateway, subPath) {
  const strays = [];
  const server = createServer((incoming, reply) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(`${subPath}/`)) return (strays.push(url), reply.writeHead(404).end());
    const onward = request(gateway, { path: url.slice(subPath.length), method, headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => reply.destroy()));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${subPath}/`,
    strays,
    close: () => server.close().closeAllConnections(),
  };
}
