import { isFinished } from '../text/sentences.js';
import { eachUnit, suspect } from './gate.js';

/** In standard deviations. A second sign of loss lets a smaller shortfall count. */
const LIMITS = { short: 4, long: 4.5, unfinished: 1.5, fewerSentences: 2.2 };
/** Fewer letters than this, lost or gained, are a matter of wording. */
const LEAST_DIFFERENCE = 14;

export const length = eachUnit(({ source, target, deviation, pair }, { to, goal, lengths, tolerance }) => {
  const gained = target.size / Math.exp(lengths.centre) - source.size;
  const least = LEAST_DIFFERENCE * (pair.kind === 'cue' ? 2 : 1);
  if (source.plain === target.plain) return undefined;
  if (gained > least) {
    const tooLong = goal !== 'explain' && deviation > LIMITS.long * tolerance;
    return tooLong ? suspect('meaning', 'too-long', 'The translation is far longer than its source; add nothing to it.') : undefined;
  }
  const shortfall = -deviation / tolerance;
  if (to.marksSentences && isFinished(source.ending) && !isFinished(target.ending) && shortfall > LIMITS.unfinished && -gained > (pair.kind === 'cue' ? least : 8)) {
    return suspect('meaning', 'truncated', 'The translation stops before the end of its source.');
  }
  if (-gained < least) return undefined;
  if (to.marksSentences && target.sentences < source.sentences && shortfall > LIMITS.fewerSentences) {
    return suspect('meaning', 'dropped-sentence', 'The translation seems to leave out a sentence of its source.');
  }
  return shortfall > LIMITS.short ? suspect('meaning', 'too-short', 'The translation is far shorter than its source; leave nothing out.') : undefined;
});
