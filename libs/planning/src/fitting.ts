import type { Unit } from '#contracts';
import { fitTimes } from '#quality/subtitles/index';

/**
 * The new ends and the lengths to condense to, by unit index, for the cues from `first` on that `texts` translates.
 * The cue after them is taken along, since its start bounds the last one's end.
 */
export function fitCues(
  units: readonly Unit[],
  first: number,
  texts: readonly string[],
  from: string,
  to: string,
) {
  const own = units.slice(first, first + texts.length + 1);
  const timed = own.every(({ start, end }) => start !== undefined && end !== undefined);
  const cues = timed
    ? own.map(({ start, end, text }, i) => ({
        start: start!,
        end: end!,
        source: text,
        text: texts[i] ?? text,
      }))
    : [];
  const { ends, condense } = fitTimes(cues, from, to);
  const byUnit = (values: ReadonlyMap<number, number>) =>
    new Map([...values].flatMap(([i, value]) => (i < texts.length ? [[first + i, value] as const] : [])));
  return { ends: byUnit(ends), condense: byUnit(condense) };
}
