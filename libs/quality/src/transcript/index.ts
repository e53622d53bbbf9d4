export { mergeRow, mergeTranscripts } from './merge.js';
export { joinWords } from './spacing.js';
