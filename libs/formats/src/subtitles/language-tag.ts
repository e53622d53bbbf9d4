import type { Track } from './dialect.js';

const LANGUAGE_LINE = /(?<=^Language:[ \t]{0,9})[\w-]+/im;

/**
 * Gives a track the language that its header declares, and keeps that declaration up to date.
 * The header starts the file, and `pattern` matches the tag alone.
 */
export function withLanguageTag(track: Track, header: string, pattern = LANGUAGE_LINE): Track {
  const match = pattern.exec(header);
  return {
    ...track,
    language: match?.[0],
    surroundings: match ? track.surroundings.replace(pattern, '') : track.surroundings,
    edits: (changes, language) => [
      ...track.edits(changes, language),
      ...(match && language
        ? [{ from: match.index, to: match.index + match[0].length, text: language }]
        : []),
    ],
  };
}
