import { charactersOf, lineWidths, normsOf } from './norms.js';

export interface TimedCue {
  start: number;
  end: number;
  /** Laid out in lines, and may hold placeholders. */
  text: string;
}

export const CHECKS = [
  'lineLength',
  'lines',
  'readingSpeed',
  'shortest',
  'longest',
  'gaps',
  'overlaps',
] as const;

/** For each norm, how many cues break it, and their indexes. */
type ProfessionalChecks = Record<(typeof CHECKS)[number], { count: number; cues: number[] }>;

/** A gap or an overlap counts against the earlier of its two cues. */
export function professionalChecks(cues: readonly TimedCue[], language: string): ProfessionalChecks {
  const norms = normsOf(language);
  const byStart = cues.map((cue, index) => ({ ...cue, index })).sort((a, b) => a.start - b.start);
  const measured = byStart.map(({ start, end, text, index }, at) => ({
    index,
    widths: lineWidths(text, norms),
    characters: charactersOf(text, norms),
    duration: end - start,
    gap: (byStart[at + 1]?.start ?? Infinity) - end,
  }));
  const check = (fails: (cue: (typeof measured)[number]) => boolean) => {
    const failed = measured.filter(fails).map(({ index }) => index);
    return { count: failed.length, cues: failed.sort((a, b) => a - b) };
  };
  return {
    lineLength: check(({ widths }) => widths.some((width) => width > norms.lineLength)),
    lines: check(({ widths }) => widths.length > norms.lines),
    readingSpeed: check(({ characters, duration }) => characters * 1000 > norms.readingSpeed * duration),
    shortest: check(({ duration }) => duration < norms.shortest),
    longest: check(({ duration }) => duration > norms.longest),
    gaps: check(({ gap }) => gap >= 0 && gap < norms.gap),
    overlaps: check(({ gap }) => gap < 0),
  };
}
