import { warning } from '#contracts';
import { mendTypography } from '../typography/mend.js';
import { eachUnit } from './gate.js';

const count = (text: string, marks: RegExp) => text.match(marks)?.length ?? 0;
const bracketsBalance = (text: string) => count(text, /[([（【]/g) === count(text, /[)\]）】]/g);

export const typography = eachUnit(({ pair, source, target }, { from, to }) => {
  if (mendTypography(pair.target, { source: pair.source, from: from.tag, to: to.tag }) !== pair.target) {
    return warning(
      'typography',
      'spacing',
      `The spacing or punctuation does not follow the usage of ${to.name}.`,
    );
  }
  if (!bracketsBalance(target.prose) && bracketsBalance(source.prose)) {
    return warning('typography', 'brackets', 'A bracket in the translation has no partner.');
  }
  // A cue may end a question that an earlier cue opened.
  if (to.base === 'es' && target.capital && target.prose.includes('?') && !target.prose.includes('¿')) {
    return warning('typography', 'opening-mark', 'A Spanish question opens with ¿.');
  }
  return undefined;
});
