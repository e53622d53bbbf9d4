import { once } from 'node:events';
import { createServer } from 'node:http';

/** A WAV file of a tone. With `streamed`, its header declares the length that a streaming server does. */
export function toneWav(ms, { rate = 24_000, level = 0.2, streamed = false } = {}) {
  const samples = Int16Array.from(
    { length: (rate * ms) / 1000 },
    (_, at) => 32_767 * level * Math.sin((2 * Math.PI * 440 * at) / rate),
  );
  const header = Buffer.alloc(44);
  header.write('RIFF....WAVEfmt ');
  header.write('data', 36);
  const size = streamed ? 0x7fff0000 : samples.byteLength;
  for (const [at, value] of [
    [4, size + 36],
    [16, 16],
    [20, 0x10001],
    [24, rate],
    [28, rate * 2],
    [32, 0x100002],
    [40, size],
  ])
    header.writeUInt32LE(value, at);
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

/**
 * A service that takes JSON at one path. `answer(body, query)` gives `{status?, body}`.
 *
 * - `requests`: the headers, query and body of all that arrived
 * - `next`: answers to give before any other; `'hold'` gives none
 */
export async function startJsonService({ path, scheme, key = 'test-key', answer, settings }) {
  const [requests, next] = [[], []];
  const server = createServer(async (incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url, url);
    const { headers } = incoming;
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const query = Object.fromEntries(searchParams);
    requests.push({ headers, query, body });
    const refusal =
      (key && headers.authorization !== scheme + key && 401) ||
      (pathname !== path && 404) ||
      (headers['content-type'] !== 'application/json' && 415);
    const reply = refusal ? { status: refusal, body: {} } : (next.shift() ?? answer(body, query));
    if (reply === 'hold') return;
    const isBytes = Buffer.isBuffer(reply.body);
    outgoing.writeHead(reply.status ?? 200, {
      'content-type': isBytes ? 'audio/wav' : 'application/json',
      ...reply.headers,
    });
    outgoing.end(isBytes ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    requests,
    next,
    settings: { ...settings(url, key), DRAGOMAN_TRUSTED_ORIGINS: url },
    close: () => new Promise((done) => server.close(done).closeAllConnections()),
  };
}

/** About as long as the text takes to read. */
const spoken = (text) => ({ body: toneWav(200 + 65 * text.length, { streamed: true }) });

export function startDeepgramVoice(options = {}) {
  return startJsonService({
    path: '/v1/speak',
    scheme: 'Token ',
    settings: (url, key) => ({ DEEPGRAM_BASE_URL: url, DEEPGRAM_API_KEY: key }),
    answer({ text }, { model, encoding, container }) {
      if (text.length > 2000)
        return {
          status: 413,
          body: { err_code: 'PAYLOAD_TOO_LARGE', err_msg: 'Input text exceeds the limit.' },
        };
      const isKnown =
        /^aura-(2-)?[a-z]+-[a-z]{2}$/.test(model) && encoding === 'linear16' && container === 'wav';
      return isKnown
        ? spoken(text)
        : { status: 400, body: { err_code: 'INVALID_QUERY_PARAMETER', err_msg: 'No such model.' } };
    },
    ...options,
  });
}

/** An OpenAI-compatible speech server. With `key: ''` it asks for none. */
export function startSpeechServer(options = {}) {
  return startJsonService({
    path: '/v1/audio/speech',
    scheme: 'Bearer ',
    settings: (url, key) => ({ OPENAI_SPEECH_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key }),
    answer: ({ model, voice, input, response_format }) =>
      model && voice && input.length <= 4096 && response_format === 'wav'
        ? spoken(input)
        : { status: 400, body: { error: { message: 'Invalid request.' } } },
    ...options,
  });
}
