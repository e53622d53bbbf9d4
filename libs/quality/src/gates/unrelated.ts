import { fit } from '../alignment/fit.js';
import { eachUnit, suspect } from './gate.js';

/** Log odds. A cue gets more room, since subtitlers move words from one cue to the next. */
const LIMIT = { text: -4.7, cue: -9 };

/** Weighs signs that are each too weak alone: length, names, numbers and punctuation. */
export const unrelated = eachUnit(({ source, target, pair }, { lengths, tolerance, goal }) => {
  if (goal === 'explain' || fit([source], [target], lengths) > tolerance * LIMIT[pair.kind === 'cue' ? 'cue' : 'text']) return undefined;
  return suspect('meaning', 'unrelated', "The translation's length, names, numbers and punctuation do not match its source.");
});
