import type { Service } from '../remote/connection.js';
import type { SpeechAdapter } from './port.js';

export interface SpeechEngine extends Service {
  price: { usdPerMinute: number; asOf: string };
  /** For one submission. */
  limit: { minutes: number; bytes?: number };
  /** A guess at its accuracy, from 0 to 1, for a project that has no record of it yet. */
  trust: number;
  onlyLanguage?: string;
  /** To be shown to the user when the engine runs. */
  caveat?: string;
  load(): Promise<{ adapter: SpeechAdapter }>;
}

const FREE = { usdPerMinute: 0, asOf: '2027-01' };

export const speechEngines: readonly SpeechEngine[] = [
  {
    id: 'assemblyai',
    name: 'AssemblyAI',
    variables: { key: 'ASSEMBLYAI_API_KEY', address: 'ASSEMBLYAI_BASE_URL', model: 'ASSEMBLYAI_MODEL' },
    defaultAddress: 'https://api.assemblyai.com',
    defaultModel: 'assemblyai-stt-3-7,universal-2',
    price: { usdPerMinute: 0.0035, asOf: '2026-11' },
    limit: { minutes: 595, bytes: 2.2e9 },
    trust: 0.9,
    load: () => import('./assemblyai.js'),
  },
  {
    id: 'deepgram',
    name: 'Deepgram',
    variables: { key: 'DEEPGRAM_API_KEY', address: 'DEEPGRAM_BASE_URL', model: 'DEEPGRAM_MODEL' },
    defaultAddress: 'https://api.deepgram.com',
    defaultModel: 'nova-3',
    price: { usdPerMinute: 0.0043, asOf: '2026' },
    // The reply has to come within the five minutes that Node's fetch waits.
    limit: { minutes: 200, bytes: 2e9 },
    trust: 0.9,
    load: () => import('./deepgram.js'),
  },
  {
    id: 'speechmatics',
    name: 'Speechmatics',
    variables: { key: 'SPEECHMATICS_API_KEY', address: 'SPEECHMATICS_BASE_URL', model: 'SPEECHMATICS_MODEL' },
    defaultAddress: 'https://eu1.asr.api.speechmatics.com/v2',
    defaultModel: 'enhanced',
    price: { usdPerMinute: 0.005, asOf: '2027-01' },
    limit: { minutes: 600, bytes: 1e9 },
    trust: 0.9,
    load: () => import('./speechmatics.js'),
  },
  {
    id: 'openai',
    name: 'The transcription server',
    variables: {
      key: 'OPENAI_API_KEY',
      address: 'OPENAI_TRANSCRIPTION_BASE_URL',
      model: 'OPENAI_TRANSCRIPTION_MODEL',
    },
    defaultAddress: 'https://api.openai.com/v1',
    defaultModel: 'whisper-1',
    price: { usdPerMinute: 0.006, asOf: '2027-01' },
    // Short, so that a server on a plain processor also answers within those five minutes.
    limit: { minutes: 10, bytes: 25 * 2 ** 20 },
    trust: 0.85,
    load: () => import('./openai.js'),
  },
  {
    id: 'whisper-cpp',
    name: 'whisper.cpp',
    variables: { address: 'WHISPER_CPP_PROGRAM', model: 'WHISPER_CPP_MODEL' },
    defaultAddress: 'whisper-cli',
    defaultModel: '',
    price: FREE,
    // It holds all of its input in memory.
    limit: { minutes: 20 },
    trust: 0.8,
    load: () => import('./whisper-cpp.js'),
  },
  {
    id: 'pocketsphinx',
    name: 'PocketSphinx',
    variables: { address: 'POCKETSPHINX_PROGRAM' },
    defaultAddress: 'pocketsphinx_continuous',
    defaultModel: 'en-us',
    price: FREE,
    // So that a restart loses little work.
    limit: { minutes: 20 },
    trust: 0.3,
    onlyLanguage: 'en',
    caveat:
      'PocketSphinx is weak and gets many words wrong; set a speech service’s key or WHISPER_CPP_MODEL for better.',
    load: () => import('./pocketsphinx.js'),
  },
];
