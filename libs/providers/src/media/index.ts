export { AUDIO_EXTENSION, cutAudio, extractAudio, type ExtractOptions } from './audio.js';
export type { Span, Survey } from './loudness.js';
export { planPieces } from './pieces.js';
export { probeMedia, type Media, type Track } from './probe.js';
export { looksLikeMedia } from './signature.js';
export {
  burnSubtitles,
  checkEmbedding,
  extractSubtitles,
  muxSubtitles,
  trackExtension,
  type EmbeddedSubtitles,
} from './subtitles.js';
export { chooseAudioTrack, chooseSubtitleTrack, isPictureBased, type TrackWish } from './tracks.js';
