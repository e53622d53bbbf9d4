import { BadInput, baseLanguage, languageName } from '#contracts';
import { callDeepgram } from '../remote/deepgram-sdk.js';
import type { VoiceAdapter } from './port.js';

const AURA_VOICES: Record<string, [narrator: string, announcer: string]> = {
  de: ['julius', 'viktoria'],
  en: ['athena', 'zeus'],
  es: ['nestor', 'diana'],
  fr: ['agathe', 'hector'],
  it: ['livia', 'dionisio'],
  ja: ['izanami', 'fujin'],
  nl: ['rhea', 'sander'],
};

export const adapter: VoiceAdapter = {
  voicesFor(_connection, language, chosen) {
    const code = baseLanguage(language);
    const defaults = AURA_VOICES[code]?.map((name) => `aura-2-${name}-${code}`) ?? [];
    // A voice's name ends in its language, so one chosen for English does not read a Spanish edition.
    const fitting = (voice?: string) => (voice?.endsWith(`-${code}`) ? voice : undefined);
    const narrator = fitting(chosen.narrator) ?? defaults[0];
    if (narrator)
      return Promise.resolve({ narrator, announcer: fitting(chosen.announcer) ?? defaults[1] ?? narrator });
    const known = Object.keys(AURA_VOICES).map(languageName).sort().join(', ');
    return Promise.reject(
      new BadInput(
        `Deepgram has no voice for ${languageName(language)}, only for ${known}; choose another --voice-engine.`,
      ),
    );
  },

  speak: (connection, { text, voice }, signal) =>
    callDeepgram(connection, signal, async ({ speak }) => {
      const reply = await speak.v1.audio.generate({
        text,
        model: voice,
        encoding: 'linear16',
        container: 'wav',
      });
      return new Uint8Array(await reply.arrayBuffer());
    }),
};
