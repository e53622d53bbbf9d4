import { bare, HEARD, startSpeechStandIn } from './transcription-server.js';

const error = (status, err_code, err_msg, headers?) => ({
  status,
  body: { err_code, err_msg, request_id: 'r1' },
  headers,
});

const errors = {
  key: error(401, 'INVALID_AUTH', 'Invalid credentials.'),
  credit: error(402, 'ASR_PAYMENT_REQUIRED', 'Project does not have enough credits.'),
  busy: error(429, 'TOO_MANY_REQUESTS', 'Please try again later.', { 'retry-after': '2' }),
  passing: error(504, 'GATEWAY_TIMEOUT', 'Processing took too long.'),
  'passing: upload': error(422, 'ASR_UNPROCESSABLE_ENTITY', 'Unable to read the entire client request.'),
  rejected: error(400, 'Bad Request', 'Bad Request: failed to process audio: corrupt or unsupported data'),
  'too-long': error(413, 'PAYLOAD_TOO_LARGE', 'The file is too large.'),
};

const words = HEARD.map(([text, start, end, speaker]) => ({
  word: bare(text).toLowerCase(),
  punctuated_word: text,
  start,
  end,
  confidence: 0.95,
  speaker,
}));
const reply = {
  metadata: { duration: 4 },
  results: { channels: [{ detected_language: 'en', alternatives: [{ words }] }] },
};

async function route(request, { pathname, searchParams }, standIn) {
  if (pathname !== '/v1/listen') return undefined;
  const options = { ...Object.fromEntries(searchParams), keyterm: searchParams.getAll('keyterm') };
  standIn.submissions.push({ options, audio: Buffer.from(await request.arrayBuffer()) });
  return standIn.holding ? 'hold' : { body: standIn.reply };
}

export function startDeepgram(options = {}) {
  const variables = { key: 'DEEPGRAM_API_KEY', address: 'DEEPGRAM_BASE_URL' };
  return startSpeechStandIn({
    engine: 'deepgram',
    variables,
    scheme: 'Token ',
    errors,
    route,
    reply,
    ...options,
  });
}
