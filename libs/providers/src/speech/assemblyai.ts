import * as z from 'zod';
import type { Connection } from '../remote/connection.js';
import { exchange, type Guard } from '../remote/exchange.js';
import { serviceLanguage, termsWithin } from './hints.js';
import { LostJob, type SpeechAdapter } from './port.js';
import { audioFile, failedJob } from './submission.js';
import { reportedLanguage } from './words.js';

const Job = z.object({
  id: z.string(),
  status: z.enum(['queued', 'processing', 'completed', 'error']),
  error: z.string().nullish(),
});

const Reply = z.object({
  status: z.literal('completed'),
  language_code: z.string().nullish(),
  words: z
    .array(
      z.object({
        text: z.string(),
        start: z.number(),
        end: z.number(),
        confidence: z.number(),
        speaker: z.string().nullish(),
      }),
    )
    .nullish(),
});

/** The SDK takes neither a fetch nor a signal, so its services are extended at the method that sends. */
async function services({ address, key = '' }: Connection, guard: Guard) {
  const { FileService, TranscriptService } = await import('assemblyai');
  class Files extends FileService {
    protected override fetchResponse(path: string, init?: RequestInit) {
      return guard((guarded) => super.fetchResponse(path, guarded), init);
    }
  }
  class Transcripts extends TranscriptService {
    protected override fetchResponse(path: string, init?: RequestInit) {
      return guard((guarded) => super.fetchResponse(path, guarded), init);
    }
  }
  const options = { apiKey: key, baseUrl: address };
  const files = new Files(options);
  return { files, transcripts: new Transcripts(options, files) };
}

/** How both wordings begin of the one failure for which the service advises submitting again. */
const SERVER_ERROR = /^(?:internal )?server error/i;

function unlessFailed(connection: Connection, reply: unknown): z.infer<typeof Job> {
  const job = Job.parse(reply);
  if (job.status !== 'error') return job;
  const failure = failedJob(connection, job.error ?? '');
  throw SERVER_ERROR.test(job.error ?? '') ? new LostJob(failure.message) : failure;
}

export const adapter: SpeechAdapter = {
  async submit(connection, audioPath, { language, keyTerms, signal }) {
    const audio = await audioFile(audioPath);
    const terms = termsWithin(keyTerms);
    return exchange(connection, signal, async (guard) => {
      const { files, transcripts } = await services(connection, guard);
      const job = await transcripts.submit({
        audio_url: await files.upload(audio),
        speech_models: connection.model.split(/\s*,\s*/),
        speaker_labels: true,
        ...(language ? { language_code: serviceLanguage(language) } : { language_detection: true }),
        ...(terms.length > 0 && { keyterms_prompt: terms }),
      });
      return { jobId: unlessFailed(connection, job).id };
    });
  },

  poll: (connection, jobId, signal) =>
    exchange(connection, signal, async (guard) => {
      const { transcripts } = await services(connection, guard);
      const reply = await transcripts.get(encodeURIComponent(jobId));
      return unlessFailed(connection, reply).status === 'completed' ? { reply } : undefined;
    }),

  normalise(raw) {
    const { language_code, words } = Reply.parse(raw);
    return {
      language: reportedLanguage(language_code),
      words: (words ?? []).map((word) => ({ ...word, speaker: word.speaker ?? undefined })),
    };
  },
};
