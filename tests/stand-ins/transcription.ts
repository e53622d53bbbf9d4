import { bare, HEARD, startSpeechStandIn } from './transcription-server.js';

const error = (status, code, message, headers?) => ({
  status,
  body: { error: { message, type: code, param: null, code } },
  headers,
});

const errors = {
  key: error(401, 'invalid_api_key', 'Incorrect API key provided: test-key.'),
  credit: error(429, 'insufficient_quota', 'You exceeded your current quota.'),
  busy: error(429, 'rate_limit_exceeded', 'Rate limit reached.', { 'retry-after-ms': '2000' }),
  passing: error(503, 'server_error', 'The engine is overloaded.'),
  rejected: error(400, 'invalid_value', 'Invalid file format, sent with test-key.'),
  'too-long': error(413, 'server_error', 'Maximum content size limit exceeded.'),
};

const reply = {
  language: 'english',
  text: HEARD.map(([text]) => text).join(' '),
  words: HEARD.map(([text, start, end]) => ({ word: bare(text), start, end })),
};

async function route(request, { pathname }, standIn) {
  if (pathname !== '/v1/audio/transcriptions') return undefined;
  const form = await request.formData();
  const { file, ...options } = Object.fromEntries(form);
  const isTimed = options.response_format === 'verbose_json';
  if (!/\.\w+$/.test(file.name) || (isTimed && options.model.startsWith('gpt-'))) return errors.rejected;
  options['timestamp_granularities[]'] = form.getAll('timestamp_granularities[]');
  standIn.submissions.push({ options, audio: Buffer.from(await file.arrayBuffer()) });
  return standIn.holding ? 'hold' : { body: isTimed ? standIn.reply : { text: standIn.reply.text } };
}

/** An OpenAI-compatible transcription server. With `key: ''` it asks for none. */
export function startTranscription(options = {}) {
  const variables = { key: 'OPENAI_API_KEY', address: 'OPENAI_TRANSCRIPTION_BASE_URL' };
  return startSpeechStandIn({
    engine: 'openai',
    variables,
    path: '/v1',
    scheme: 'Bearer ',
    errors,
    route,
    reply,
    ...options,
  });
}
