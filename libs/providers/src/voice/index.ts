export { openVoiceEngine, type VoiceClient } from './client.js';
export { type Piece, piecesOf } from './pieces.js';
export type { Speaker, Utterance, Voices } from './port.js';
export { type VoiceEngine, voiceEngines } from './registry.js';
export { type Clip, measureClip } from './sound.js';
