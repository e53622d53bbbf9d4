import { attributeOf, childElements, valueOf, type XmlElement } from '../xml/index.js';
import { clockTime, padded, printClock } from './clock.js';

/** Reads and prints time expressions by a document's frame and tick rates. */
export interface TtmlClock {
  /** Milliseconds, or NaN. */
  parse(expression: string): number;
  /** In the notation of another expression, since profiles allow only one in a document. Never later than `time`. */
  print(time: number, like: string): string;
}

const CLOCK = /^(\d+:\d\d?(?::\d\d?)?)(?:[.,](\d+)|[:;](\d+)(?:\.\d+)?)?$/;

export function clockOf(root: XmlElement): TtmlClock {
  const parameter = (name: string) => root.attributes.find(({ local }) => local === name)?.value;
  const [numerator = 1, denominator = 1] =
    parameter('frameRateMultiplier')?.trim().split(/\s+/).map(Number) ?? [];
  const frameRate = Number(parameter('frameRate'));
  const frame = (1000 * denominator) / numerator / (frameRate || 30);
  const tickRate = Number(parameter('tickRate'));
  const tick = tickRate
    ? 1000 / tickRate
    : frameRate
      ? frame / (Number(parameter('subFrameRate')) || 1)
      : 1000;
  const units = new Map(
    Object.entries({ h: 3_600_000, m: 60_000, s: 1000, '': 1000, ms: 1, f: frame, t: tick }),
  );
  // Times reach `print` rounded to whole milliseconds.
  const wholeFrames = (time: number) => Math.floor((time + 0.5) / frame);

  return {
    parse(expression) {
      const [, clock, fraction, frames = 0] = CLOCK.exec(expression.trim()) ?? [];
      if (clock) return clockTime(clock, fraction) + Number(frames) * frame;
      const [, count, unit = ''] = /^(\d+(?:\.\d+)?)([a-z]*)$/.exec(expression.trim()) ?? [];
      return Number(count) * (units.get(unit) ?? NaN);
    },
    print(time, like) {
      if (like.endsWith('t')) return `${Math.floor(time / tick + 1e-6)}t`;
      if (like.endsWith('f')) return `${wholeFrames(time)}f`;
      if (!like.includes(':')) return `${Math.round(time) / 1000}s`;
      if (CLOCK.exec(like)?.[3] === undefined) return printClock(Math.round(time));
      return printClock(time, { mark: ':', decimals: 0 }) + padded(wholeFrames(time % 1000), 2);
    },
  };
}

/** Milliseconds from the start of the media. */
export interface Interval {
  /** What `begin` and `end` count from. */
  origin: number;
  start: number;
  /** Infinite where nothing ends the element. */
  end: number;
  /** When its container ends. */
  ceiling: number;
}

export function isTimed(element: XmlElement): boolean {
  return ['begin', 'end', 'dur'].some((name) => attributeOf(element, name));
}

/** When the body and each div, p and span in it are active, in document order. */
export function intervalsOf(
  body: XmlElement,
  clock: TtmlClock,
  unreadable: (offset: number) => Error,
): Map<XmlElement, Interval> {
  const intervals = new Map<XmlElement, Interval>();
  function timeOf(element: XmlElement, name: string, absent: number): number {
    const attribute = attributeOf(element, name);
    if (!attribute) return absent;
    const time = clock.parse(attribute.value);
    if (!Number.isFinite(time)) throw unreadable(attribute.start);
    return time;
  }
  /** Returns when the next element of a sequence starts. */
  function visit(element: XmlElement, origin: number, ceiling: number): number {
    const start = origin + timeOf(element, 'begin', 0);
    const own = Math.min(origin + timeOf(element, 'end', Infinity), start + timeOf(element, 'dur', Infinity));
    const end = Number.isFinite(own) ? own : ceiling;
    intervals.set(element, { origin, start, end, ceiling });
    const inSequence = valueOf(element, 'timeContainer') === 'seq';
    let last = start;
    for (const child of childElements(element)) {
      if (child.uri !== body.uri || !['div', 'p', 'span'].includes(child.local)) continue;
      last = Math.max(last, visit(child, inSequence ? last : start, Math.min(end, ceiling)));
    }
    return Number.isFinite(own) ? own : last;
  }
  visit(body, 0, Infinity);
  return intervals;
}
