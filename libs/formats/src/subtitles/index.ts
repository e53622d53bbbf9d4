export { convertSubtitles, writeCues } from './convert.js';
export type { TimedText } from './dialect.js';
