import { hard, keepsPlaceholders, parseInline, printInline } from '#contracts';
import { eachUnit } from './gate.js';

export const placeholders = eachUnit(({ pair: { source, target } }) => {
  if (keepsPlaceholders(source, target)) return undefined;
  const wanted = printInline(parseInline(source).filter((part) => part.type !== 'text'));
  const message = wanted
    ? `Each of the placeholders ${wanted} must appear exactly once, nested as in the source.`
    : 'The translation has placeholders, but the source has none.';
  return hard('structure', 'placeholders', message);
});
