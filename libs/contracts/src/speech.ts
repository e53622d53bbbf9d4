import type { Doubt } from './document.js';

/** A word as an engine heard it, with its punctuation and case. Times are in milliseconds. */
export interface Word {
  text: string;
  start?: number;
  end?: number;
  /** From 0 to 1. */
  confidence?: number;
  speaker?: string;
  /** Set by the merge on the first word of a span that the engines did not agree on. */
  doubt?: Doubt;
}

export interface Transcript {
  language?: string;
  words: Word[];
}
