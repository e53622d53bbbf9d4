import type { Span, Survey } from './loudness.js';

/** Pieces of about equal length and at most `longestMs`, cut in a silence if one is near, else at a pause. */
export function planPieces({ durationMs, silences, pauses }: Survey, longestMs: number): Span[] {
  const middles = silences.map(({ start, end }) => Math.round((start + end) / 2));
  const pieces: Span[] = [];
  let start = 0;
  while (durationMs - start > longestMs) {
    const left = durationMs - start;
    const ideal = start + Math.round(left / Math.ceil(left / longestMs));
    const nearest = (moments: number[], reach: number) =>
      moments
        .filter((moment) => Math.abs(moment - ideal) <= reach && moment <= start + longestMs)
        .sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal))[0];
    const end = nearest(middles, (ideal - start) / 4) ?? nearest(pauses, (ideal - start) / 2) ?? ideal;
    pieces.push({ start, end });
    start = end;
  }
  return [...pieces, { start, end: durationMs }];
}
