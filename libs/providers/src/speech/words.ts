import { baseLanguage, parseLanguage, type Transcript } from '#contracts';

export function fromSeconds(start: number, end: number): { start: number; end: number } {
  return { start: Math.round(start * 1000), end: Math.round(end * 1000) };
}

/** Engines report `en`, `en_us` or `english`, and now and then something that is no language. */
export function reportedLanguage(reported: string | null | undefined): string | undefined {
  try {
    return baseLanguage(parseLanguage(reported ?? ''));
  } catch {
    return undefined;
  }
}

/** One engine's transcripts of consecutive pieces as one, in the language that most of the words are in. */
export function joinPieces(pieces: readonly { start: number; transcript: Transcript }[]): Transcript {
  const counts = new Map<string, number>();
  for (const { language, words } of pieces.map(({ transcript }) => transcript)) {
    if (language) counts.set(language, (counts.get(language) ?? 0) + words.length);
  }
  const words = pieces.flatMap(({ start, transcript }) =>
    transcript.words.map((word) =>
      word.start === undefined
        ? word
        : { ...word, start: word.start + start, end: (word.end ?? word.start) + start },
    ),
  );
  return { language: [...counts].sort((a, b) => b[1] - a[1])[0]?.[0], words };
}
