import { chooseModel, dialects, endpointOf, findDialect, worstSearchCost } from '#providers';
import { chat } from '#providers/chat/chat';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { completion, startChat } from '../../stand-ins/chat.js';

let server;
beforeEach(async () => {
  server = await startChat();
});
afterEach(() => server.close());

function ask(engine, { settings = {}, endpoint = {}, signal = new AbortController().signal, search } = {}) {
  const all = {
    [findDialect(engine).keyName]: server.key,
    DRAGOMAN_TRUSTED_ORIGINS: server.url,
    ...settings,
  };
  const settled = endpointOf(chooseModel({ engine, model: 'm', baseUrl: server.baseUrl }, all), all);
  const request = { model: 'm', system: 'Translate.', user: 'Hello.', maxTokens: 100, search };
  return chat({ ...settled, key: settled.keys[0], ...endpoint }, request, signal);
}

function given(engine, reply, options?) {
  server.next.push(reply);
  return ask(engine, options);
}

const error = (status, fields, headers?) => ({ status, headers, body: { error: fields } });
const inArray = (code, message, details?) => ({
  status: code,
  body: [{ error: { code, message, details } }],
});
const JSON_TYPE = { 'content-type': 'application/json' };
const messages = [
  { role: 'system', content: 'Translate.' },
  { role: 'user', content: 'Hello.' },
];

describe('a request', () => {
  it.each(dialects)('to $id holds nothing that was not asked for', async ({ id }) => {
    const usage = { inputTokens: 20, outputTokens: 5, cachedTokens: 0 };
    expect(await ask(id)).toEqual({ text: 'Hola.', ending: 'complete', usage });
    const thinking = id === 'deepseek' ? { type: 'disabled' } : undefined;
    expect(server.bodies).toEqual([{ model: 'm', messages, max_tokens: 100, thinking }]);
  });

  it('to OpenAI itself has max_completion_tokens', async () => {
    await ask('openai', { endpoint: { official: true } });
    expect(server.bodies).toEqual([{ model: 'm', messages, max_completion_tokens: 100 }]);
  });

  it('has max_completion_tokens once a server has refused max_tokens', async () => {
    // An address of its own, as what is learnt lasts and a later test may get this port.
    const endpoint = { baseUrl: `${server.baseUrl}/` };
    const refusal = error(400, { code: 'unsupported_parameter', param: 'max_tokens' });
    await expect(given('openai', refusal, { endpoint })).rejects.toMatchObject({
      fault: 'passing',
      retryAfterMs: 0,
    });
    await ask('openai', { endpoint });
    expect(server.bodies[1]).toEqual({ model: 'm', messages, max_completion_tokens: 100 });
  });
});

describe('a reply', () => {
  const flagged = { code: 403, message: 'm requires moderation. Your input was flagged for "violence".' };

  it.each([
    ['openai', 'cut-off', completion({ content: null }, 'length')],
    ['openai', 'refused', completion({ content: null, refusal: 'No.' })],
    ['openai', 'refused', completion({ content: '' }, 'content_filter')],
    ['openai', 'refused', error(400, { code: 'invalid_prompt' })],
    ['gemini', 'refused', completion(undefined, 'content_filter: PROHIBITED_CONTENT')],
    ['openrouter', 'refused', error(403, flagged)],
    ['openrouter', 'refused', error(200, flagged)],
  ])('from %s ends as %s: %#', async (engine, ending, reply) => {
    expect(await given(engine, reply)).toMatchObject({ text: '', ending });
  });

  it.each([
    ['gemini', { total_tokens: 325 }, { outputTokens: 305 }],
    ['deepseek', { prompt_cache_hit_tokens: 16 }, { cachedTokens: 16 }],
    ['openai', { prompt_tokens_details: { cached_tokens: 8 } }, { inputTokens: 20, cachedTokens: 8 }],
  ])('from %s is counted as it is billed', async (engine, stated, usage) => {
    const reply = completion({ content: 'Hola.' }, 'stop', {
      usage: { prompt_tokens: 20, completion_tokens: 5, ...stated },
    });
    expect(await given(engine, reply)).toMatchObject({ usage });
  });

  it('is read after the blank lines that DeepSeek sends under load', async () => {
    const body = `\n\n\n${JSON.stringify(completion({ content: 'Sí.' }).body)}`;
    expect((await given('deepseek', { headers: JSON_TYPE, body })).text).toBe('Sí.');
  });

  it('in parts gives its text without its thinking, and no usage is an estimate', async () => {
    const content = [
      { type: 'thinking', text: 'Hm.' },
      { type: 'text', text: 'Sí.' },
    ];
    const { text, usage } = await given('openai', completion({ content }, 'stop', { usage: null }));
    expect(text).toBe('Sí.');
    expect(Math.min(usage.inputTokens, usage.outputTokens)).toBeGreaterThan(0);
  });

  it("gives OpenRouter's charge, and each cited web page once", async () => {
    const page = { url: 'https://example.org/a', title: 'A' };
    const annotations = [page, page, { url: 'javascript:1' }].map((url_citation) => ({ url_citation }));
    const reply = completion({ content: 'Found.', annotations }, 'stop', { usage: { cost: 0.02 } });
    expect(await given('openrouter', reply, { search: true })).toMatchObject({
      citations: [page],
      usd: 0.02,
    });
  });

  it.each([
    [true, 2, 2.5],
    [true, null, undefined],
    [false, 2, 0.5],
  ])("adds the vendor's bill only for the user's own key: %s, %s", async (is_byok, upstream, usd) => {
    const usage = { cost: 0.5, is_byok, cost_details: { upstream_inference_cost: upstream } };
    expect((await given('openrouter', completion({ content: 'Sí.' }, 'stop', { usage }))).usd).toBe(usd);
  });

  it('cites nothing if the model did not search', async () => {
    const reply = completion({ content: 'Known.', annotations: null });
    expect((await given('openrouter', reply, { search: true })).citations).toEqual([]);
  });
});

describe('a search', () => {
  const turn = { inputTokens: 1500, outputTokens: 8000 };
  const price = { input: 4, output: 20 };

  it('is capped, and reserves all that its caps allow', async () => {
    await ask('openrouter', { search: true });
    const [{ tools, stop_server_tools_when: stops }] = server.bodies;
    const { engine, max_uses, max_results, max_characters } = tools[0].parameters;
    expect([tools[0].type, engine, stops[0].type]).toEqual(['openrouter:web_search', 'exa', 'step_count_is']);
    const steps = stops[0].step_count;
    const read = (steps + 1) * turn.inputTokens + steps * max_uses * max_results * max_characters;
    const billed = (read * price.input + (steps + 1) * turn.outputTokens * price.output) / 1e6;
    const reserved = worstSearchCost(findDialect('openrouter'), 'm', turn, price);
    expect(reserved).toBeGreaterThan(billed + max_uses * 0.007);
    expect(reserved).toBeLessThan(2 * billed);
  });

  it.each([
    ['openrouter', 'perplexity/sonar-deep-research'],
    ['openai', 'm'],
  ])('by %s:%s has no cap, and reserves a fixed sum', (engine, model) => {
    expect(worstSearchCost(findDialect(engine), model, turn, price)).toBeCloseTo(0.666);
  });
});

describe('a failure', () => {
  const quota = (quotaId) => [{ violations: [{ quotaId }] }, { retryDelay: '7s' }];

  it.each([
    ['openai', 'credit', error(429, { type: 'insufficient_quota' })],
    ['openai', 'credit', error(429, { code: 'credit_balance_exhausted' })],
    ['openai', 'credit', error(429, { code: 'project_spend_limit_exceeded' })],
    ['openai', 'credit', error(429, { code: 'organization_usage_limit_exceeded' })],
    [
      'openai',
      'busy',
      error(429, { code: 'rate_limit_exceeded', message: 'Rate limit reached for test-key' }),
    ],
    [
      'openai',
      'too-long',
      error(429, {
        code: 'rate_limit_exceeded',
        message: 'Request too large for m on tokens per min (TPM).',
      }),
    ],
    ['openai', 'rejected', error(404, { code: 'model_not_found' })],
    ['openai', 'too-long', error(400, { code: 'context_length_exceeded' })],
    [
      'openai',
      'too-long',
      { status: 400, body: { object: 'error', message: 'The maximum context length is 4096.' } },
    ],
    ['openai', 'passing', { status: 502, body: '<html>Bad gateway</html>' }],
    ['openai', 'passing', { body: '<html>Welcome</html>' }],
    ['openai', 'passing', { body: { choices: [] } }],
    ['gemini', 'key', inArray(400, 'API key not valid.')],
    ['gemini', 'credit', inArray(402, 'Prepayment is needed.')],
    ['gemini', 'credit', inArray(429, 'Quota exceeded.', quota('GenerateRequestsPerDayPerProjectPerModel'))],
    [
      'gemini',
      'too-long',
      inArray(400, 'The input token count exceeds the maximum number of tokens allowed.'),
    ],
    ['deepseek', 'passing', { headers: JSON_TYPE, body: '\n\n\n' }],
    ['deepseek', 'passing', completion({ content: 'Ho' }, 'insufficient_system_resource')],
    ['deepseek', 'passing', completion({ content: 'Ho' }, 'aborted')],
    ['deepseek', 'credit', error(402, { message: 'Insufficient Balance' })],
    ['openrouter', 'busy', error(200, { code: 429, message: 'Slow down.' })],
    ['openrouter', 'credit', error(200, { code: 402, message: 'Insufficient credits.' })],
    ['openrouter', 'passing', { body: { choices: [{ finish_reason: 'error', error: { code: 502 } }] } }],
    ['openrouter', 'credit', error(402, { code: 402 })],
    ['openrouter', 'busy', error(402, { code: 402 }, { 'retry-after': '3' })],
    ['openrouter', 'credit', error(403, { code: 403, message: 'Key limit exceeded (total limit).' })],
    ['openrouter', 'key', error(403, { code: 403, message: 'This model is not available in your region.' })],
    [
      'openrouter',
      'too-long',
      error(400, { message: 'Provider returned error', metadata: { raw: 'prompt is too long' } }),
    ],
    ['anthropic', 'busy', error(529, { type: 'overloaded_error' })],
    [
      'anthropic',
      'credit',
      error(429, { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } }),
    ],
    ['anthropic', 'credit', error(400, { message: 'You have reached your specified API usage limits.' })],
    ['anthropic', 'credit', error(400, { message: 'Your credit balance is too low.' })],
    ['llama.cpp', 'too-long', error(400, { type: 'exceed_context_size_error', n_ctx: 4096 })],
    ['llama.cpp', 'passing', error(503, { message: 'Loading model' })],
    ['ollama', 'rejected', error(404, 'model "m" not found')],
  ])('of %s is %s, after one request and without the key: %#', async (engine, fault, reply) => {
    const thrown = await given(engine, reply).catch((caught) => caught);
    expect([thrown.name, thrown.fault, server.requests.length]).toEqual(['ProviderError', fault, 1]);
    expect(thrown.message).not.toContain(server.key);
  });

  it.each([
    [2000, error(429, {}, { 'retry-after': '2' })],
    [250, error(429, {}, { 'retry-after': '2', 'retry-after-ms': '250' })],
    [0, error(429, {}, { 'retry-after': 'Wed, 01 Jan 2020 00:00:00 GMT' })],
    [undefined, error(429, {}, { 'retry-after': 'soon' })],
    [7000, inArray(429, 'Quota exceeded.', quota('GenerateRequestsPerMinutePerProjectPerModel'))],
  ])('asks for a wait of %s ms', async (retryAfterMs, reply) => {
    await expect(given('gemini', reply)).rejects.toMatchObject({ fault: 'busy', retryAfterMs });
  });

  it("quotes the server's words, but not much of them", async () => {
    const { message } = await given('ollama', error(404, `No such model ${'m'.repeat(500_000)}`)).catch(
      (caught) => caught,
    );
    expect(message).toMatch(/^\S+ answered 404 \(No such model m{286}\); check/);
  });

  it('on the way is told from a server that is not there', async () => {
    server.drop(/POST/);
    await expect(ask('openai')).rejects.toMatchObject({ fault: 'passing' });
    await server.close();
    await expect(ask('openai')).rejects.toMatchObject({ fault: 'unreachable' });
  });

  it('to answer before the signal is a timeout', async () => {
    const abort = new AbortController();
    void server.hold(/POST/).reached.then(() => abort.abort());
    await expect(ask('openai', { signal: abort.signal })).rejects.toMatchObject({ fault: 'timeout' });
  });
});

describe('a key', () => {
  it.each(dialects)('of $id is kept from an origin that is not trusted', async ({ id, keyName }) => {
    const settings = { DRAGOMAN_TRUSTED_ORIGINS: 'http://127.0.0.1' };
    await expect(ask(id, { settings })).rejects.toThrow(`set ${keyName} and add ${server.url} to`);
    expect(server.requests[0].headers.authorization).toBeUndefined();
  });

  it('is settled for its own provider, and several are a list', () => {
    const settings = { GEMINI_API_KEY: 'a, b', OPENAI_API_KEY: 'c' };
    expect(endpointOf(chooseModel({ engine: 'Gemini' }, settings), settings)).toMatchObject({
      official: true,
      keys: ['a', 'b'],
    });
  });

  it.each([
    [{}, 'set OPENAI_API_KEY'],
    [{ OPENAI_API_KEY: 'sk-a b' }, 'copy the key again'],
    [{ OPENAI_BASE_URL: 'localhost:1234' }, 'not a plain http'],
  ])('or address that cannot work is refused at once: %j', (settings, message) => {
    expect(() => endpointOf(chooseModel({ engine: 'openai' }, settings), settings)).toThrow(message);
  });

  it('does not follow a redirect, and neither does the text', async () => {
    const other = await startChat();
    const reply = { status: 307, headers: { location: `${other.baseUrl}/chat/completions` } };
    const thrown = await given('openai', reply)
      .catch((caught) => caught)
      .finally(other.close);
    expect([thrown.fault, other.requests]).toEqual(['rejected', []]);
  });

  it("in the SDK's own variables reaches no other server", async () => {
    const variables = { OPENAI_ORG_ID: 'org-secret', OPENAI_CUSTOM_HEADERS: 'X-Token: secret' };
    Object.assign(process.env, variables);
    await ask('deepseek').finally(() => Object.keys(variables).forEach((name) => delete process.env[name]));
    expect(JSON.stringify(server.requests)).not.toContain('secret');
  });
});
