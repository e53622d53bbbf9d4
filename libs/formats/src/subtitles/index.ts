export { convertSubtitles, writeCues } from './convert.js';
