export { mergeRow, mergeTranscripts, type MergeOptions } from './merge.js';
export { joinWords } from './spacing.js';
