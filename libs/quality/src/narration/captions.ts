import type { Word } from '#contracts';
import { sizeOf } from '../languages/lengths.js';
import type { TimedCue } from '../subtitles/checks.js';
import { cutCues } from '../subtitles/cut.js';
import { endingOf } from '../text/sentences.js';

/** The time that a word's space and punctuation take, in letters. */
const PAUSES = { open: 1, pause: 4, stop: 7, question: 7, exclamation: 7 };

function wordsOf({ text, start, end }: TimedCue): Word[] {
  const words = text.split(/\s+/).filter(Boolean);
  const sizes = words.map((word) => sizeOf(word) + PAUSES[endingOf(word)]);
  const pace = (end - start) / sizes.reduce((sum, size) => sum + size, 0);
  let at = start;
  return words.map((word, index) => ({
    text: word,
    start: Math.round(at),
    end: Math.round((at += sizes[index]! * pace)),
  }));
}

/** Cues for narrated pieces. A piece's own times are exact; within it, words share the time by their length. */
export function captionsOf(pieces: readonly TimedCue[], language: string): TimedCue[] {
  return pieces.flatMap((piece, at) => {
    const latest = pieces[at + 1]?.start ?? piece.end;
    return cutCues(wordsOf(piece), language).map(({ text, start, end }) => ({
      text,
      start,
      end: Math.min(end, latest),
    }));
  });
}
