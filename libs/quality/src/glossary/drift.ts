import { suspect, type Finding } from '#contracts';
import { termFinder } from './finder.js';
import { rendersTerm } from './rendering.js';

const CAPITALISED = /\p{Lu}[\p{L}\p{M}]{2,}/gu;
const FEWEST_USES = 3;

/** Finds names that a document renders in more than one way, and faults each unit that departs from the usual one. */
export function nameDrift(
  pairs: readonly { source: string; target: string }[],
  names: readonly string[],
  to: string,
) {
  const namesIn = termFinder(names.map((source) => ({ source, target: '' })));
  const capitals = pairs.map(({ target }) => new Set(target.match(CAPITALISED)));
  const everywhere = new Map<string, number>();
  for (const words of capitals)
    for (const word of words) everywhere.set(word, (everywhere.get(word) ?? 0) + 1);
  const uses = new Map<string, number[]>(names.map((name) => [name, []]));
  pairs.forEach(({ source }, i) => namesIn(source).forEach((name) => uses.get(name.source)!.push(i)));

  const findings = new Map<number, Finding>();
  for (const [name, units] of uses) {
    if (units.length < FEWEST_USES || name.includes(' ')) continue;
    const beside = new Map<string, number>();
    for (const unit of units)
      for (const word of capitals[unit]!) beside.set(word, (beside.get(word) ?? 0) + 1);
    // A rendering is a capitalised word that stands almost only where the name does, and that is no other name.
    const isRendering = (word: string, unit: number) =>
      beside.get(word)! >= everywhere.get(word)! * 0.8 &&
      (word === name || !pairs[unit]!.source.includes(word));
    const counts = new Map<string, number>();
    for (const unit of units)
      for (const word of capitals[unit]!)
        if (isRendering(word, unit)) counts.set(word, (counts.get(word) ?? 0) + 1);
    const [usual, times = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (!usual || times < 2 || times * 3 < units.length) continue;
    for (const unit of units) {
      if (rendersTerm(pairs[unit]!.target, { source: name, target: usual }, to)) continue;
      const other = [...capitals[unit]!].find(
        (word) => isRendering(word, unit) && (counts.get(word)! > 1 || word[0] === usual[0]),
      );
      const message = `Elsewhere "${name}" is rendered "${usual}", and here "${other}"; use "${usual}".`;
      if (other) findings.set(unit, suspect('entities', 'drift', message));
    }
  }
  return findings;
}
