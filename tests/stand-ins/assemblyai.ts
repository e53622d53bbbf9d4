import { HEARD, startSpeechStandIn } from './transcription-server.js';

const error = (status, text, headers?) => ({ status, body: { error: text }, headers });

const errors = {
  key: error(401, 'Authentication error, API token missing/invalid'),
  credit: error(400, 'Your current account balance is negative. Please top up to continue using the API.'),
  busy: error(429, 'Too Many Requests', { 'retry-after': '2' }),
  'busy: all requests': error(403, 'Rate limit exceeded'),
  passing: error(500, 'Internal server error'),
  rejected: error(400, 'speech_model is deprecated, use speech_models'),
};

const reply = {
  status: 'completed',
  language_code: 'en_us',
  words: HEARD.map(([text, start, end, speaker]) => ({
    text,
    start: start * 1000,
    end: end * 1000,
    confidence: 0.95,
    speaker: 'AB'[speaker],
  })),
};

/** `errorsByJob`, set on the stand-in, ends the first jobs as failed, each with its own words. */
export function startAssemblyAi(options = {}) {
  const uploads = new Map();
  async function route(request, { pathname, origin }, standIn) {
    if (pathname === '/v2/upload') {
      const upload_url = `${origin}/uploads/${uploads.size}`;
      uploads.set(upload_url, Buffer.from(await request.arrayBuffer()));
      return { body: { upload_url } };
    }
    if (pathname === '/v2/transcript') {
      const options = await request.json();
      if (!options.speech_models || !uploads.has(options.audio_url)) return errors.rejected;
      const id = `job-${standIn.submissions.push({ options, audio: uploads.get(options.audio_url) })}`;
      return { body: { id, status: 'queued' } };
    }
    const [, id, number] = /^\/v2\/transcript\/(job-(\d+))$/.exec(pathname) ?? [];
    if (!standIn.submissions[number - 1]) return undefined;
    if (standIn.holding) return { body: { id, status: 'processing', words: null } };
    const error = standIn.errorsByJob?.[number - 1] ?? standIn.jobError;
    return { body: error ? { id, status: 'error', error } : { id, ...standIn.reply } };
  }
  const variables = { key: 'ASSEMBLYAI_API_KEY', address: 'ASSEMBLYAI_BASE_URL' };
  return startSpeechStandIn({
    engine: 'assemblyai',
    variables,
    scheme: '',
    errors,
    route,
    reply,
    ...options,
  });
}
