import type { Word } from '#contracts';
import * as z from 'zod';
import type { Connection } from '../remote/connection.js';
import { exchange } from '../remote/exchange.js';
import { serviceLanguage, termsWithin } from './hints.js';
import type { SpeechAdapter, SpeechRequest } from './port.js';
import { audioFile, failedJob } from './submission.js';
import { fromSeconds, reportedLanguage } from './words.js';

const UNKNOWN_SPEAKER = 'UU';
/** These models find the languages themselves: they take one only as a hint, and refuse `auto`. */
const MULTILINGUAL = /^(?:melia|oak)-/;

const Created = z.object({ id: z.string() });

const Status = z.object({
  job: z.object({ status: z.string(), errors: z.array(z.object({ message: z.string() })).default([]) }),
});

const Alternative = z.object({
  content: z.string(),
  confidence: z.number().optional(),
  language: z.string().optional(),
  speaker: z.string().optional(),
});

const Item = z.object({
  type: z.string(),
  start_time: z.number(),
  end_time: z.number(),
  attaches_to: z.string().default('previous'),
  alternatives: z.array(Alternative).default([]),
});

const Reply = z.object({ results: z.array(Item) });

function request<T>(
  connection: Connection,
  path: string,
  shape: z.ZodType<T>,
  signal: AbortSignal,
  body?: FormData,
): Promise<T> {
  const headers = connection.key ? { authorization: `Bearer ${connection.key}` } : undefined;
  return exchange(connection, signal, async (guard) => {
    const init = { method: body ? 'POST' : 'GET', headers, body };
    const response = await guard((guarded) => fetch(connection.address + path, guarded), init);
    return shape.parse(await response.json());
  });
}

function languageOptions(model: string, { language, keyTerms }: Omit<SpeechRequest, 'signal'>) {
  const code = language && serviceLanguage(language).replace(/^zh$/, 'cmn');
  // No key terms, as Melia has no custom dictionary.
  if (MULTILINGUAL.test(model)) return { language: 'multi', ...(code && { language_hints: [code] }) };
  const vocabulary = termsWithin(keyTerms).map((content) => ({ content }));
  return { language: code || 'auto', ...(vocabulary.length > 0 && { additional_vocab: vocabulary }) };
}

export const adapter: SpeechAdapter = {
  async submit(connection, audioPath, { signal, ...wishes }) {
    const { model } = connection;
    const transcription_config = { ...languageOptions(model, wishes), model, diarization: 'speaker' };
    const form = new FormData();
    form.set('config', JSON.stringify({ type: 'transcription', transcription_config }));
    form.set('data_file', await audioFile(audioPath));
    return { jobId: (await request(connection, '/jobs', Created, signal, form)).id };
  },

  async poll(connection, jobId, signal) {
    const path = `/jobs/${encodeURIComponent(jobId)}`;
    const { status, errors } = (await request(connection, path, Status, signal)).job;
    if (status === 'running') return undefined;
    if (status !== 'done') throw failedJob(connection, errors.at(-1)?.message ?? `the job is ${status}`);
    return { reply: await request(connection, `${path}/transcript?format=json-v2`, z.unknown(), signal) };
  },

  normalise(raw) {
    const words: Word[] = [];
    const languages = new Map<string, number>();
    let opening = '';
    let joins = false;
    for (const { type, start_time, end_time, attaches_to, alternatives } of Reply.parse(raw).results) {
      const [heard, last] = [alternatives[0], words.at(-1)];
      if (!heard) continue;
      const { content, confidence, speaker } = heard;
      const times = fromSeconds(start_time, end_time);
      if (type === 'punctuation') {
        if (attaches_to === 'next' || !last) opening += content;
        else last.text += content;
        joins = attaches_to === 'both';
        continue;
      }
      const text = opening + content;
      if (joins && last) Object.assign(last, { text: last.text + text, end: times.end });
      else
        words.push({
          text,
          ...times,
          confidence,
          speaker: speaker === UNKNOWN_SPEAKER ? undefined : speaker,
        });
      if (heard.language) languages.set(heard.language, (languages.get(heard.language) ?? 0) + 1);
      [opening, joins] = ['', false];
    }
    // A multilingual model names the language of each word.
    const [language] = [...languages].sort((a, b) => b[1] - a[1])[0] ?? [];
    return { language: reportedLanguage(language), words };
  },
};
