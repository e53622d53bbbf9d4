import { suspect } from '#contracts';
import type { Figure } from '../entities/figures.js';
import { eachUnit } from './gate.js';

/** Only signs and spellings that mean one thing wherever they occur. */
const MEASURES = Object.entries({
  dollars: /^(?:\$|USD|d[oó]ll?ar)/i,
  euros: /^(?:€|EUR\b|euros?\b)/i,
  'pounds sterling': /^(?:£|GBP)/,
  miles: /^(?:miles\b(?! de)|millas|milhas|meilen|mijl|mph)/i,
  kilometres: /^(?:km\b|[kq]u?il[oóô]m|км|километр)/i,
  feet: /^(?:feet|ft\b)/,
  metres: /^(?:m[eè]t(?:er|re|ro)s?\b|метр)/i,
  'pounds in weight': /^lbs?\b/,
  kilograms: /^(?:kg\b|kilos?\b|кг)/i,
  '°F': /^° ?F\b/,
  '°C': /^° ?C\b/,
});

function measureOf({ before, after }: Figure): string | undefined {
  const beside = [/(?:^|[^\d\s]|\D\s)([$€£])$/.exec(before)?.[1] ?? '', after.trimStart()];
  return MEASURES.find(([, pattern]) => beside.some((text) => pattern.test(text)))?.[0];
}

/** Finds an amount that kept its number and changed its currency or unit. */
export const measures = eachUnit(({ source, target }) => {
  if (source.figures.length === 0) return undefined;
  const given = new Set(source.figures.map((figure) => `${figure.key} ${measureOf(figure)}`));
  const original = new Map(source.figures.map((figure) => [figure.key, measureOf(figure)]));
  for (const figure of target.figures) {
    const [was, now] = [original.get(figure.key), measureOf(figure)];
    if (was && now && !given.has(`${figure.key} ${now}`)) {
      return suspect(
        'entities',
        'measure-changed',
        `The source gives ${figure.written} in ${was}, but the translation gives it in ${now}.`,
      );
    }
  }
  return undefined;
});
