import type { TimedCue } from './checks.js';
import { flattenCue } from './flatten.js';
import { layOutCue } from './layout.js';
import { charactersOf, lineWidths, normsOf } from './norms.js';

interface TranslatedCue extends TimedCue {
  source: string;
}

/** Both are by cue index, and hold only the cues concerned. */
interface Fit {
  ends: Map<number, number>;
  /** The most characters that a cue may have, where a later end is not enough or its lines cannot hold it. */
  condense: Map<number, number>;
}

const GAP = 50;
/** Words seldom fill lines to the last character. */
const LINE_FILL = 0.92;

/** For each start time, the next one. */
function nextStarts(cues: readonly TimedCue[]): Map<number, number> {
  const starts = [...new Set(cues.map(({ start }) => start))].sort((a, b) => a - b);
  return new Map(starts.map((start, index) => [start, starts[index + 1] ?? Infinity]));
}

/**
 * A cue is unreadable if it is over its language's reading speed, and further over than its source is over its own.
 * Such a cue is lengthened towards the norm, as far as the next cue and the longest duration allow.
 */
export function fitTimes(cues: readonly TranslatedCue[], from: string, to: string): Fit {
  const [sourceNorms, norms] = [normsOf(from), normsOf(to)];
  const following = nextStarts(cues);
  const fit: Fit = { ends: new Map(), condense: new Map() };
  cues.forEach(({ start, end, text, source }, index) => {
    const laidOut = layOutCue(text, to);
    const characters = charactersOf(laidOut, norms);
    const sourceNeeds = (1000 * charactersOf(flattenCue(source), sourceNorms)) / sourceNorms.readingSpeed;
    const haste = Math.max(1, sourceNeeds / Math.max(1, end - start));
    const readableBy = (time: number) =>
      Math.floor((norms.readingSpeed * haste * (time - start)) / 1000 + 1e-6);

    let budget = Infinity;
    if (end > start && Math.floor(characters) > readableBy(end)) {
      const wanted = start + Math.ceil((1000 * characters) / norms.readingSpeed);
      const latest = Math.min((following.get(start) ?? Infinity) - GAP, start + norms.longest);
      const extended = Math.max(end, Math.min(wanted, latest));
      if (extended > end) fit.ends.set(index, extended);
      budget = readableBy(extended);
    }
    const speakers = flattenCue(text).split('\n').length;
    if (lineWidths(laidOut, norms).length > Math.max(norms.lines, speakers)) {
      budget = Math.min(budget, Math.floor(LINE_FILL * Math.min(characters, norms.lines * norms.lineLength)));
    }
    if (budget < Math.floor(characters)) fit.condense.set(index, Math.max(1, budget));
  });
  return fit;
}
