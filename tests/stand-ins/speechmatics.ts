import { bare, HEARD, startSpeechStandIn } from './transcription-server.js';

const error = (code, text, headers?) => ({ status: code, body: { code, error: text }, headers });

const errors = {
  key: error(401, 'Permission Denied'),
  busy: error(429, 'Too many requests', { 'retry-after': '2' }),
  passing: error(503, 'Service unavailable'),
  rejected: error(400, 'Job rejected'),
};

const results = HEARD.flatMap(([text, start_time, end_time, speaker]) => {
  const heard = (content) => [{ content, confidence: 0.95, language: 'en', speaker: `S${speaker + 1}` }];
  const word = { type: 'word', start_time, end_time, alternatives: heard(bare(text)) };
  const mark = {
    type: 'punctuation',
    start_time: end_time,
    end_time,
    attaches_to: 'previous',
    alternatives: heard(text.at(-1)),
  };
  return text === bare(text) ? [word] : [word, mark];
});

async function route(request, { pathname, search }, standIn) {
  if (pathname === '/v2/jobs') {
    const form = await request.formData();
    const audio = Buffer.from(await form.get('data_file').arrayBuffer());
    const number = standIn.submissions.push({
      options: JSON.parse(form.get('config')).transcription_config,
      audio,
    });
    return { status: 201, body: { id: `job-${number}` } };
  }
  const [, id, number, part] =
    /^\/v2\/jobs\/(job-(\d+))(\/transcript\?format=json-v2)?$/.exec(pathname + search) ?? [];
  if (!standIn.submissions[number - 1]) return undefined;
  if (part) return standIn.holding || standIn.jobError ? undefined : { body: standIn.reply };
  if (standIn.holding) return { body: { job: { id, status: 'running' } } };
  if (standIn.jobError)
    return { body: { job: { id, status: 'rejected', errors: [{ message: standIn.jobError }] } } };
  return { body: standIn.doneStatus ?? { job: { id, status: 'done' } } };
}

export function startSpeechmatics(options = {}) {
  const variables = { key: 'SPEECHMATICS_API_KEY', address: 'SPEECHMATICS_BASE_URL' };
  const reply = { format: '2.9', results };
  return startSpeechStandIn({
    engine: 'speechmatics',
    variables,
    path: '/v2',
    scheme: 'Bearer ',
    errors,
    route,
    reply,
    ...options,
  });
}
