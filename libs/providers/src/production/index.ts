export { type Artwork, type ArtworkPlan, makeArtwork } from './artwork.js';
export { type Audiobook, type AudiobookPlan, makeAudiobook } from './audiobook.js';
export type { Chapter, Effort } from './encode.js';
export type { PieceFile } from './join.js';
export { makeVideo, type VideoPlan } from './video.js';
