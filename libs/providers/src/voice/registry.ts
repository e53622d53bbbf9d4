import type { Service } from '../remote/connection.js';
import type { VoiceAdapter } from './port.js';

export interface VoiceEngine extends Service {
  variables: Service['variables'] & { narrator: string; announcer: string };
  /** The setting whose presence chooses it when no engine is named. */
  chosenBy?: 'key' | 'address' | 'narrator';
  /** The most characters in one request. */
  limit: number;
  /** Absent where it is free. */
  price?: { usdPerCharacter: number; asOf: string };
  /** To be shown to the user when the engine runs. */
  caveat?: string;
  load(): Promise<{ adapter: VoiceAdapter }>;
}

/** With none named, the first that is set up is used. */
export const voiceEngines: readonly VoiceEngine[] = [
  {
    id: 'piper',
    name: 'Piper',
    variables: { address: 'PIPER_PROGRAM', narrator: 'PIPER_VOICE', announcer: 'PIPER_ANNOUNCER_VOICE' },
    chosenBy: 'narrator',
    defaultAddress: 'piper',
    defaultModel: 'piper',
    limit: 4000,
    load: () => import('./piper.js'),
  },
  {
    id: 'openai',
    name: 'The speech server',
    variables: {
      key: 'OPENAI_API_KEY',
      address: 'OPENAI_SPEECH_BASE_URL',
      model: 'OPENAI_SPEECH_MODEL',
      narrator: 'OPENAI_SPEECH_VOICE',
      announcer: 'OPENAI_SPEECH_ANNOUNCER_VOICE',
    },
    // Not by its key: OpenAI's own speech models end on 2027-01-06.
    chosenBy: 'address',
    defaultAddress: 'https://api.openai.com/v1',
    defaultModel: 'tts-1',
    limit: 4096,
    price: { usdPerCharacter: 15e-6, asOf: '2026' },
    load: () => import('./openai.js'),
  },
  {
    id: 'deepgram',
    name: 'Deepgram',
    variables: {
      key: 'DEEPGRAM_API_KEY',
      address: 'DEEPGRAM_BASE_URL',
      narrator: 'DEEPGRAM_VOICE',
      announcer: 'DEEPGRAM_ANNOUNCER_VOICE',
    },
    chosenBy: 'key',
    defaultAddress: 'https://api.deepgram.com',
    defaultModel: 'aura-2',
    limit: 2000,
    price: { usdPerCharacter: 30e-6, asOf: '2027-01' },
    load: () => import('./deepgram.js'),
  },
  {
    id: 'espeak-ng',
    name: 'eSpeak NG',
    variables: { address: 'ESPEAK_PROGRAM', narrator: 'ESPEAK_VOICE', announcer: 'ESPEAK_ANNOUNCER_VOICE' },
    defaultAddress: 'espeak-ng',
    defaultModel: 'espeak-ng',
    limit: 4000,
    caveat:
      'eSpeak NG sounds mechanical; set PIPER_VOICE, OPENAI_SPEECH_BASE_URL or DEEPGRAM_API_KEY for a natural voice.',
    load: () => import('./espeak.js'),
  },
];
