import type { Word } from '#contracts';
import * as z from 'zod';
import { callOpenAi } from '../remote/openai-sdk.js';
import { serviceLanguage, whisperPrompt } from './hints.js';
import type { SpeechAdapter } from './port.js';
import { withPunctuation } from './punctuation.js';
import { audioFile } from './submission.js';
import { fromSeconds, reportedLanguage } from './words.js';

const Words = z.array(
  z.object({ word: z.string(), start: z.number(), end: z.number(), probability: z.number().nullish() }),
);

const Segment = z.object({
  text: z.string(),
  start: z.number(),
  end: z.number(),
  no_speech_prob: z.number().nullish(),
  avg_logprob: z.number().nullish(),
  words: Words.nullish(),
});

const Reply = z.object({
  text: z.string(),
  language: z.string().nullish(),
  words: Words.nullish(),
  segments: z.array(Segment).nullish(),
});

/** OpenAI's GPT models give text with no times, and the newest takes a list of languages. */
function modelOptions(model: string, language: string | undefined) {
  const wanted = language && (/^gpt-transcribe/.test(model) ? { languages: [language] } : { language });
  if (/^gpt-.*transcribe/.test(model)) return { ...wanted, response_format: 'json' as const };
  return {
    ...wanted,
    response_format: 'verbose_json' as const,
    timestamp_granularities: ['word' as const, 'segment' as const],
  };
}

/** Whisper's own test for a segment that it wrote over silence. */
function isMadeUp({ no_speech_prob, avg_logprob }: z.infer<typeof Segment>): boolean {
  return (no_speech_prob ?? 0) > 0.6 && (avg_logprob ?? -Infinity) < -1;
}

function wordsOf({ text, words, segments }: z.infer<typeof Reply>): Word[] {
  const timed = (words?.length ? words : (segments?.flatMap((segment) => segment.words ?? []) ?? []))
    .map(({ word, start, end, probability }) => ({
      text: word.trim(),
      ...fromSeconds(start, end),
      confidence: probability ?? undefined,
    }))
    .filter((word) => word.text);
  if (timed.length > 0 || !segments?.length) return withPunctuation(timed, text);
  return segments.map((segment) => ({
    text: segment.text.trim(),
    ...fromSeconds(segment.start, segment.end),
  }));
}

export const adapter: SpeechAdapter = {
  async submit(connection, audioPath, { language, keyTerms, signal }) {
    const { model } = connection;
    const file = await audioFile(audioPath);
    const options = {
      file,
      model,
      prompt: whisperPrompt(keyTerms),
      ...modelOptions(model, language && serviceLanguage(language)),
    };
    const reply: unknown = await callOpenAi(connection, signal, (client) =>
      client.audio.transcriptions.create(options),
    );
    return { reply };
  },

  normalise(raw) {
    const reply = Reply.parse(raw);
    const madeUp = (reply.segments ?? []).filter(isMadeUp).map(({ start, end }) => fromSeconds(start, end));
    const isHeard = ({ start = NaN }: Word) =>
      !madeUp.some((span) => start >= span.start && start < span.end);
    return { language: reportedLanguage(reply.language), words: wordsOf(reply).filter(isHeard) };
  },
};
