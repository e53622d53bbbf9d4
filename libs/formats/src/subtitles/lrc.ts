import type { Edit } from '../splice.js';
import { clockTime, padded, toHundredths } from './clock.js';
import {
  type Change,
  type Cue,
  type Dialect,
  JOINER,
  OPEN_ENDED,
  type Span,
  type TimedText,
  type Track,
} from './dialect.js';
import { withLanguageTag } from './language-tag.js';
import { LINE_END, linesOf, unreadableTiming } from './lines.js';
import { spanEdits } from './span-edits.js';
import { tokenize } from './tokens.js';

const STAMP = /\[(\d{1,4}:\d{1,2}(?::\d{1,2}(?=\.))?)(?:[.:,](\d{1,6}))?\]/g;
const STAMPS = new RegExp(String.raw`^\s*(?:${STAMP.source}[ \t]*)+`);
const WORD_STAMP = /<\d+:\d[\d:.]*>|\[\d+:\d[\d:.]*\]/g;
const LANGUAGE = /(?<=^\[(?:la|lang|language): ?)[\w-]+(?=\])/im;

/** A line of the song. Lines that follow it under the same stamps, as in bilingual lyrics, are part of it. */
interface Verse extends Span {
  prefix: string;
  lines: string[];
  stamps: Stamp[];
}

interface Stamp extends Span {
  raw: string;
  time: number;
  /** Absent where the stamp only ends the cue before it. */
  verse?: Verse | undefined;
}

function printStamp(time: number): string {
  return `[${padded(time / 60_000, 2)}:${padded((time / 1000) % 60, 2)}.${padded((time % 1000) / 10, 2)}]`;
}

function scan(
  text: string,
  name: string,
  offset: number,
): { verses: Verse[]; stamps: Stamp[]; others: string[] } {
  const verses: Verse[] = [];
  const stamps: Stamp[] = [];
  const others: string[] = [];
  let above: Verse | undefined;
  for (const [at, line] of linesOf(text).entries()) {
    const prefix = STAMPS.exec(line.text)?.[0] ?? '';
    const words = line.text.slice(prefix.length);
    if (!prefix && /\[-?\d+:/.test(words)) throw unreadableTiming(name, at + 1, '[01:02.50]');
    if (!prefix && words.trim()) others.push(words);
    if (words.trim() && above?.prefix.trim() === prefix.trim()) {
      above.lines.push(words);
      above.to = line.to;
      continue;
    }
    above =
      prefix && words.trim()
        ? { from: line.from, to: line.to, prefix, lines: [words], stamps: [] }
        : undefined;
    if (above) verses.push(above);
    for (const { 0: raw, 1: clock = '', 2: fraction, index } of prefix.matchAll(STAMP)) {
      const from = line.from + index;
      const stamp = {
        raw,
        from,
        to: from + raw.length,
        time: Math.max(0, clockTime(clock, fraction) - offset),
        verse: above,
      };
      stamps.push(stamp);
      above?.stamps.push(stamp);
    }
  }
  return { verses, stamps: stamps.sort((a, b) => a.time - b.time), others };
}

/** A repeated line stays one line unless its repeats now read differently. */
function rewriteVerse(
  { from, to, prefix, lines, stamps }: Verse,
  bodies: ReadonlyMap<Stamp, string>,
): Edit[] {
  if (!stamps.some((stamp) => bodies.has(stamp))) return [];
  const texts = stamps.map((stamp) => bodies.get(stamp) ?? lines.join('\n'));
  const stamped = (start: string, body = '') => start + body.replaceAll('\n', () => `\n${start}`);
  const text =
    new Set(texts).size === 1
      ? stamped(prefix, texts[0])
      : stamps.map(({ raw }, at) => stamped(raw, texts[at])).join('\n');
  return [{ from, to, text }];
}

function parse(text: string, name: string): Track {
  const offset = Number(/^\[offset: *([-+]?\d{1,9}) *\]/im.exec(text)?.[1] ?? 0);
  const { verses, stamps, others } = scan(text, name, offset);
  let later = 0;
  const cues = stamps.flatMap((stamp, at) => {
    while ((stamps[later]?.time ?? Infinity) <= stamp.time) later++;
    if (!stamp.verse) return [];
    const [next, afterNext] = [stamps[later], stamps[later + 1]];
    const tokens = tokenize(stamp.verse.lines.join('\n'), WORD_STAMP, (raw) => ({ type: 'beat', raw }));
    const cue: Cue = {
      start: stamp.time,
      end: next?.time ?? stamp.time + OPEN_ENDED,
      settings: stamp.raw,
      tokens,
    };
    // An end can move only where a stamp without text marks it, for this cue alone.
    const movable = next && !next.verse && later === at + 1 && stamps[at - 1]?.time !== stamp.time;
    const latest = movable ? (afterNext?.time ?? Infinity) - 10 : undefined;
    return [{ ...cue, stamp, body: stamp.verse, endTime: next ?? stamp, latest }];
  });

  function edits(changes: ReadonlyMap<number, Change>): Edit[] {
    const bodies = new Map<Stamp, string>();
    cues.forEach(({ stamp }, index) => {
      const body = changes.get(index)?.body;
      if (body !== undefined) bodies.set(stamp, body);
    });
    const ends = new Map([...changes].map(([index, { end }]) => [index, { end }]));
    return [
      ...verses.flatMap((verse) => rewriteVerse(verse, bodies)),
      ...spanEdits(cues, ends, (time) => printStamp(time + offset)),
    ];
  }

  const track: Track = {
    cues,
    title: /^\[ti:(.*)\]/im.exec(text)?.[1]?.trim(),
    exclusions: others.map((line) => ({ reason: 'line without a time', text: line })),
    surroundings: others.join('\n'),
    edits,
    nearestEnd(index, end) {
      const { latest, end: present = end } = cues[index] ?? {};
      return latest === undefined || latest < present
        ? present
        : toHundredths(Math.min(end, latest) + offset) - offset;
    },
  };
  return withLanguageTag(track, text, LANGUAGE);
}

function compose(cues: readonly TimedText[], language: string | undefined): string {
  const lines = cues
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, text }, index, sorted) => {
      const pauses = toHundredths(end) > start && end < toHundredths(sorted[index + 1]?.start ?? Infinity);
      return `${printStamp(start)}${text}\n${pauses ? `${printStamp(end)}\n` : ''}`;
    });
  return (language ? `[la:${language}]\n` : '') + lines.join('');
}

export const lrc: Dialect = {
  id: 'lrc',
  parse,
  visibleText: (text) =>
    text
      .split(LINE_END)
      .flatMap((line) => {
        const prefix = STAMPS.exec(line)?.[0] ?? '';
        return (prefix.match(STAMP) ?? []).map(() => line.slice(prefix.length).replace(WORD_STAMP, ''));
      })
      .join('\n'),
  // Players wrap lyrics themselves, and many show only one of two lines that share a stamp.
  escape: (text) => text.replace(/[[<](?=\d+:)/g, `$&${JOINER}`).replaceAll('\n', ' '),
  bilingualBreak: '\n',
  compose,
};
