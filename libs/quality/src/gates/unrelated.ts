import { suspect } from '#contracts';
import { fit, shapeFit } from '../alignment/fit.js';
import { eachUnit } from './gate.js';
import { LENGTH_LIMITS } from './length.js';

/** Log odds. A cue gets more room, since subtitlers move words from one cue to the next. */
const LIMIT = { text: -4.3, cue: -9 };
/** Names are too often translated to condemn a text whose shape fits better than this. */
const GOOD_SHAPE = 1;

/** Weighs signs that are each too weak alone: length, names, numbers and punctuation. */
export const unrelated = eachUnit(({ source, target, pair, deviation }, { lengths, tolerance, goal }) => {
  // A length that is wrong enough to stand alone is the length gate's to report.
  if (deviation < -LENGTH_LIMITS.short * tolerance || deviation > LENGTH_LIMITS.long * tolerance)
    return undefined;
  if (goal === 'explain' || shapeFit([source], [target], lengths) > GOOD_SHAPE) return undefined;
  if (fit([source], [target], lengths) > tolerance * LIMIT[pair.kind === 'cue' ? 'cue' : 'text'])
    return undefined;
  return suspect(
    'meaning',
    'unrelated',
    "The translation's length, names, numbers and punctuation do not match its source.",
  );
});
