import { suspect } from '#contracts';
import { linksIn } from '../text/literals.js';
import { eachUnit } from './gate.js';

export const links = eachUnit(({ source, target }) => {
  const lost = linksIn(source.plain).find(
    (link) => !target.plain.toLowerCase().includes(link.toLowerCase().replace(/^www\./, '')),
  );
  return lost === undefined
    ? undefined
    : suspect('entities', 'link-changed', `The address ${lost} must stay exactly as it is.`);
});
