import { eachUnit, hard, suspect } from './gate.js';

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;
const WRITING = /[\p{L}\p{N}]/u;

export const empty = eachUnit(({ source, target }) => {
  if (VISIBLE.test(source.plain) && !VISIBLE.test(target.plain)) return hard('meaning', 'empty', 'The translation is empty.');
  if (source.words.length === 0 || WRITING.test(target.plain)) return undefined;
  // A lone "The" or "Um" may have no counterpart.
  return (source.size > 12 ? hard : suspect)('meaning', 'empty', 'The translation has no words.');
});
