import type { Word } from '#contracts';
import * as z from 'zod';
import type { Connection } from '../remote/connection.js';
import { exchange } from '../remote/exchange.js';
import { serviceLanguage, termsWithin } from './hints.js';
import type { SpeechAdapter } from './port.js';
import { audioFile, failedJob } from './submission.js';
import { fromSeconds, reportedLanguage } from './words.js';

const UNKNOWN_SPEAKER = 'UU';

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

export const adapter: SpeechAdapter = {
  async submit(connection, audioPath, { language, keyTerms, signal }) {
    const vocabulary = termsWithin(keyTerms).map((content) => ({ content }));
    const transcription_config = {
      language: language ? serviceLanguage(language).replace(/^zh$/, 'cmn') : 'auto',
      model: connection.model,
      diarization: 'speaker',
      ...(vocabulary.length > 0 && { additional_vocab: vocabulary }),
    };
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
    let language: string | undefined;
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
      language ??= heard.language;
      [opening, joins] = ['', false];
    }
    return { language: reportedLanguage(language), words };
  },
};
