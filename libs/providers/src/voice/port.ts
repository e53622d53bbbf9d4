import type { Connection } from '../remote/connection.js';

export type Speaker = 'announcer' | 'narrator';

/** The engine's own name for each speaker's voice. */
export type Voices = Record<Speaker, string>;

export interface Utterance {
  text: string;
  voice: string;
  language: string;
}

export interface VoiceAdapter {
  /** `chosen` holds what the user's settings name. Throws BadInput if the engine cannot speak the language. */
  voicesFor(connection: Connection, language: string, chosen: Partial<Voices>): Promise<Voices>;
  /** Returns an audio file's bytes. */
  speak(connection: Connection, utterance: Utterance, signal: AbortSignal): Promise<Uint8Array>;
}
