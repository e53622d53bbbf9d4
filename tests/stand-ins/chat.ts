import { startScripted } from './archive-and-youtube.js';

export const completion = (message, finish_reason = 'stop', rest = {}) => ({
  body: {
    choices: [{ index: 0, finish_reason, message }],
    usage: { prompt_tokens: 20, completion_tokens: 5, total_tokens: 25 },
    ...rest,
  },
});

/**
 * A server that speaks OpenAI's chat protocol, and says "Hola." unless it is told otherwise.
 *
 * - `bodies`: the JSON of each request that it let in
 * - `next`: replies to give before any other
 */
export async function startChat({ key = 'test-key' } = {}) {
  const [bodies, next] = [[], []];
  const server = await startScripted(({ line, headers, body }) => {
    if (line !== 'POST /v1/chat/completions') return { status: 404, body: '404 page not found' };
    if (key && headers.authorization !== `Bearer ${key}`)
      return { status: 401, body: { error: { message: `Incorrect API key: ${headers.authorization}` } } };
    if (headers['content-type'] !== 'application/json') return { status: 415 };
    bodies.push(JSON.parse(body));
    return next.shift() ?? completion({ content: 'Hola.' });
  });
  return { ...server, baseUrl: `${server.url}/v1`, key, bodies, next };
}
