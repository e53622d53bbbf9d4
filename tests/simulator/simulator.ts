import { countTokens, decode, encode } from 'gpt-tokenizer/encoding/o200k_base';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer } from './answers.js';
import { HTTP_FAULTS, REPLY_FAULTS } from './faults.js';
import { loadPairs } from './pairs.js';
import { linesOf } from './prompt-lines.js';
import { seededRandom } from './random.js';
import { translations } from './translations.js';

const AS_TEXT = { disallowedSpecial: new Set() };
const MESSAGE_TOKENS = 4;

const freshStats = () => ({
  calls: 0,
  refused: 0,
  cutPrompts: 0,
  promptTokens: 0,
  completionTokens: 0,
  latencyMs: 0,
  mostInFlight: 0,
  /** For each merge and split, the sources of the lines that it shifted. */
  shifts: [],
  /** Calls by role. */
  roles: {},
});

/**
 * An OpenAI-compatible server on loopback. `options` may be changed while it runs:
 * latency and perToken (ms), maxInFlight, serial, context, key (or several), down (true, or a model), seed, faults ({name: chance a call}),
 * always ({fault, text}), mistranslate and auditFaults (shares of lines), driftName, flipName, badPolish,
 * pairs ([source, target]), apertium, onCall(prompt), which a call waits for, and
 * onArrival({request, key, from}) and onAnswer({request, key, from, to}), which are told of each call that a provider would bill.
 */
export async function startSimulator(options = {}) {
  const translate = translations({
    lookUp: options.pairs && (await loadPairs(...options.pairs)),
    apertium: options.apertium,
  });
  const tokenCounts = new Map();
  const timesSeen = new Map();
  const simulator = { options, stats: freshStats(), requests: [], reset, close, url: '' };
  const planted = new Set();
  const plant = (right, wrong) => (wrong !== right && planted.add(wrong), wrong);
  let inFlight = 0;
  let queue = Promise.resolve();

  function reset() {
    Object.assign(simulator, { stats: freshStats(), requests: [] });
  }

  function tokensIn(text) {
    if (!tokenCounts.has(text)) tokenCounts.set(text, countTokens(text, AS_TEXT));
    return tokenCounts.get(text);
  }

  /** Like Ollama: what does not fit the context is dropped from the start, and nothing says so. */
  function promptOf({ messages }) {
    const textOf = (role) =>
      messages
        .filter((each) => each.role === role)
        .map(({ content }) => content)
        .join('\n');
    const prompt = { system: textOf('system'), user: textOf('user') };
    if (!options.context || tokensIn(prompt.system) + tokensIn(prompt.user) <= options.context) return prompt;
    simulator.stats.cutPrompts++;
    return { system: '', user: decode(encode(prompt.user, AS_TEXT).slice(-options.context)) };
  }

  async function complete(body, world) {
    const started = performance.now();
    const prompt = promptOf(body);
    const answered = await answer(prompt, world);
    const { content: right = answered, annotations } = answered;
    const doomed = (name) =>
      options.always?.fault === name &&
      linesOf(prompt.user).some(({ source }) => source.includes(options.always.text));
    const fault = Object.keys(REPLY_FAULTS).find((name) => world.happens(name) || doomed(name));
    const reply = {
      finish: 'stop',
      refusal: null,
      ...(fault ? REPLY_FAULTS[fault](right, world.random) : { content: right }),
    };
    const promptTokens =
      tokensIn(prompt.system) + tokensIn(prompt.user) + MESSAGE_TOKENS * body.messages.length;
    const cap = Math.min(
      body.max_tokens ?? body.max_completion_tokens ?? Infinity,
      (options.context ?? Infinity) - promptTokens,
    );
    if (tokensIn(reply.content ?? '') > cap) {
      Object.assign(reply, {
        content: decode(encode(reply.content, AS_TEXT).slice(0, Math.max(0, cap))),
        finish: 'length',
      });
    }
    const completionTokens = tokensIn(reply.content ?? '');
    const latencyMs = (options.latency ?? 0) + (options.perToken ?? 0) * completionTokens;
    const { stats } = simulator;
    stats.calls++;
    stats.promptTokens += promptTokens;
    stats.completionTokens += completionTokens;
    stats.latencyMs += latencyMs;
    await options.onCall?.(prompt);
    if (latencyMs > 0) await sleep(Math.max(0, latencyMs - (performance.now() - started)));
    return {
      id: `chatcmpl-${stats.calls}`,
      object: 'chat.completion',
      model: body.model,
      choices: [
        {
          index: 0,
          finish_reason: reply.finish,
          message: { role: 'assistant', content: reply.content, refusal: reply.refusal, annotations },
        },
      ],
      usage: {
        prompt_tokens: promptTokens,
        completion_tokens: completionTokens,
        total_tokens: promptTokens + completionTokens,
      },
    };
  }

  async function respond(request) {
    const { stats } = simulator;
    if (request.url === '/stats') return { status: 200, body: stats };
    if (request.url.endsWith('/models'))
      return { status: 200, body: { object: 'list', data: [{ id: 'simulator', object: 'model' }] } };
    if (!request.url.endsWith('/chat/completions'))
      return { status: 404, body: { error: { message: 'No such route.' } } };
    const body = await json(request);
    if (options.record) simulator.requests.push({ headers: request.headers, body });
    const given = request.headers.authorization?.replace('Bearer ', '');
    if (options.down === true || options.down === body.model) return HTTP_FAULTS['500'];
    if (options.key && ![options.key].flat().includes(given)) {
      return {
        status: 401,
        body: { error: { message: `Incorrect API key provided: ${given}.`, code: 'invalid_api_key' } },
      };
    }
    // Faults depend on the request and on how often it has come, not on the order in which requests arrive.
    const key = JSON.stringify(body.messages);
    if (options.faults) timesSeen.set(key, (timesSeen.get(key) ?? 0) + 1);
    const random = seededRandom(options.seed ?? 1, key, timesSeen.get(key));
    const happens = (name) => options.faults?.[name] > 0 && random() < options.faults[name];
    const refusal =
      inFlight >= (options.maxInFlight ?? Infinity) ? '429' : Object.keys(HTTP_FAULTS).find(happens);
    if (refusal) {
      stats.refused++;
      return HTTP_FAULTS[refusal];
    }
    stats.mostInFlight = Math.max(stats.mostInFlight, ++inFlight);
    const serve = () =>
      complete(body, { translate, happens, random, stats, options, planted, plant, always: options.always });
    const served = options.serial ? (queue = queue.then(serve, serve)) : serve();
    const call = { request: key, key: given, from: Date.now() };
    options.onArrival?.(call);
    const reply = await served.finally(() => inFlight--);
    options.onAnswer?.({ ...call, to: Date.now() });
    return { status: 200, body: happens('broken') ? JSON.stringify(reply).slice(0, 40) : reply };
  }

  const server = createServer(async (request, response) => {
    const { status, body } = await respond(request).catch((error) => ({
      status: 500,
      body: { error: { message: String(error) } },
    }));
    response
      .writeHead(status, { 'content-type': 'application/json' })
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  server.keepAliveTimeout = 60_000;
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  simulator.url = `http://127.0.0.1:${server.address().port}/v1`;

  function close() {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  }
  return simulator;
}
