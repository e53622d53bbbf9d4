import { hard, suspect } from '#contracts';
import { eachUnit } from './gate.js';

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;
const WRITING = /[\p{L}\p{N}]/u;

export const empty = eachUnit(({ source, target }) => {
  if (VISIBLE.test(source.plain) && !VISIBLE.test(target.plain))
    return hard('meaning', 'empty', 'The translation is empty.');
  if (source.words.length === 0 || WRITING.test(target.plain)) return undefined;
  // A lone "The" or "Um" may have no counterpart, and [?] or ♪ is a subtitler's own mark.
  return (source.size > 12 && !/[[♪]/.test(target.plain) ? hard : suspect)(
    'meaning',
    'empty',
    'The translation has no words.',
  );
});
