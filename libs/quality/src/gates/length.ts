import { suspect } from '#contracts';
import { isCommonWord } from '../languages/identify.js';
import type { Language } from '../languages/language.js';
import { isFinished } from '../text/sentences.js';
import { eachUnit, type Compared } from './gate.js';

/** In standard deviations. A second sign of loss lets a smaller shortfall count. */
export const LENGTH_LIMITS = {
  short: 4.3,
  long: 5,
  fewerSentences: 2.7,
  noFullStop: 3.4,
  dangling: 1.7,
  unfinished: 1.35,
};
/** Fewer letters than this, lost or gained, are a matter of wording. */
const LEAST_DIFFERENCE = 14;

const leavesOpen = (text: string) => /[(（「«„][^)）」»“”"]*$/.test(text.slice(-200));

/** The shortfall at which the way that a translation ends shows it to be cut off. */
function limitForEnding({ source, target, pair }: Compared, to: Language): number {
  if (isFinished(target.ending)) return Infinity;
  if (isFinished(source.ending))
    return pair.kind === 'cue' ? LENGTH_LIMITS.noFullStop : LENGTH_LIMITS.unfinished;
  // A cue or a line of verse often stops in the middle of a sentence.
  if (pair.kind === 'cue' || pair.kind === 'verse') return Infinity;
  const last = target.words.at(-1) ?? '';
  const dangles =
    (target.ending === 'pause' && source.ending !== 'pause') ||
    (leavesOpen(target.plain) && !leavesOpen(source.plain)) ||
    (last.length <= 3 && target.plain.endsWith(last) && isCommonWord(last, to.traits));
  return dangles ? LENGTH_LIMITS.dangling : LENGTH_LIMITS.noFullStop;
}

export const length = eachUnit((unit, { to, goal, lengths, tolerance }) => {
  const { source, target, deviation, pair } = unit;
  const gained = target.size / Math.exp(lengths.centre) - source.size;
  const least = LEAST_DIFFERENCE * (pair.kind === 'cue' ? 2 : 1);
  if (source.plain === target.plain) return undefined;
  const wordless =
    source.words.length === 0 && target.words.length > 0 && !/[\p{L}\p{N}&%+=§]/u.test(source.plain);
  if (gained > least || wordless) {
    const tooLong = goal !== 'explain' && (wordless || deviation > LENGTH_LIMITS.long * tolerance);
    return tooLong
      ? suspect('meaning', 'too-long', 'The translation is far longer than its source; add nothing to it.')
      : undefined;
  }
  const shortfall = -deviation / tolerance;
  if (
    to.marksSentences &&
    shortfall > limitForEnding(unit, to) &&
    -gained > (pair.kind === 'cue' ? least : 6)
  ) {
    return suspect('meaning', 'truncated', 'The translation stops before the end of its source.');
  }
  if (-gained < least) return undefined;
  if (to.marksSentences && target.sentences < source.sentences && shortfall > LENGTH_LIMITS.fewerSentences) {
    return suspect(
      'meaning',
      'dropped-sentence',
      'The translation seems to leave out a sentence of its source.',
    );
  }
  return shortfall > LENGTH_LIMITS.short
    ? suspect('meaning', 'too-short', 'The translation is far shorter than its source; leave nothing out.')
    : undefined;
});
