import { scriptOf } from '#contracts';
import * as z from 'zod';
import { callDeepgram } from '../remote/deepgram-sdk.js';
import { serviceLanguage, termsWithin } from './hints.js';
import type { SpeechAdapter } from './port.js';
import { audioFile } from './submission.js';
import { fromSeconds, reportedLanguage } from './words.js';

const KEY_TERM_TOKENS = 450;

const HeardWord = z.object({
  word: z.string(),
  punctuated_word: z.string().optional(),
  start: z.number(),
  end: z.number(),
  confidence: z.number().optional(),
  speaker: z.number().optional(),
});

const Channel = z.object({
  detected_language: z.string().nullish(),
  alternatives: z.array(z.object({ words: z.array(HeardWord).default([]) })),
});

const Reply = z.object({ results: z.object({ channels: z.array(Channel) }) });

function languageCode(tag: string): string {
  const code = serviceLanguage(tag);
  if (code === 'yue') return 'zh-HK';
  return code === 'zh' && scriptOf(tag) === 'Hant' ? 'zh-TW' : code;
}

export const adapter: SpeechAdapter = {
  async submit(connection, audioPath, { language, keyTerms, signal }) {
    const audio = await audioFile(audioPath);
    const { model } = connection;
    // Older models refuse key terms.
    const keyterm = model.startsWith('nova-3') ? termsWithin(keyTerms, KEY_TERM_TOKENS) : [];
    const reply = await callDeepgram(connection, signal, (client) =>
      client.listen.v1.media.transcribeFile(audio, {
        model,
        smart_format: true,
        diarize_model: 'latest',
        ...(language ? { language: languageCode(language) } : { detect_language: true }),
        ...(keyterm.length > 0 && { keyterm }),
      }),
    );
    return { reply };
  },

  normalise(raw) {
    const [channel] = Reply.parse(raw).results.channels;
    return {
      language: reportedLanguage(channel?.detected_language),
      words: (channel?.alternatives[0]?.words ?? []).map((word) => ({
        text: word.punctuated_word ?? word.word,
        ...fromSeconds(word.start, word.end),
        confidence: word.confidence,
        speaker: word.speaker?.toString(),
      })),
    };
  },
};
