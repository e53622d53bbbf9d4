import { suspect } from '#contracts';
import { rendersTerm } from '../glossary/rendering.js';
import { eachUnit } from './gate.js';

export const glossary = eachUnit(({ source, target }, passage) => {
  const ignored = passage
    .termsIn(source.plain)
    .filter((term) => !rendersTerm(target.plain, term, passage.to.tag));
  if (ignored.length === 0) return undefined;
  const rules = ignored.map((term) =>
    term.source === term.target
      ? `keeps "${term.source}" as it is`
      : `renders "${term.source}" as "${term.target}"`,
  );
  return suspect('entities', 'glossary', `The glossary ${rules.join(' and ')}.`);
});
