import { suspect } from '#contracts';
import { spellingOf } from '../text/sounds.js';
import { type Compared, type Gate } from './gate.js';

const keeps = ({ target }: Compared, name: string) =>
  target.anchors().has(spellingOf(name)) || target.plain.includes(name);

/**
 * No list says which capitalised words are translated (White House) and which stay (Swartz), so the passage does:
 * a name that it keeps elsewhere must not give way to a name that the source lacks.
 */
export const names: Gate = (passage) => {
  if (passage.units.length < 3 || passage.from.writing !== passage.to.writing) return [];
  const balance = new Map<string, number>();
  for (const unit of passage.units) {
    for (const name of new Set(unit.source.names))
      balance.set(
        name,
        (balance.get(name) ?? 0) + (unit.target.plain.includes(name) ? 1 : keeps(unit, name) ? 0 : -2),
      );
  }
  return passage.units.map((unit) => {
    const { source, target } = unit;
    const lost = source.names.find((name) => (balance.get(name) ?? -1) >= 0 && !keeps(unit, name));
    if (
      !lost ||
      passage
        .termsIn(source.plain)
        .some((term) => [term.source, ...(term.aliases ?? [])].some((form) => form.includes(lost)))
    )
      return undefined;
    const added = target.names.filter(
      (name) => name !== name.toUpperCase() && !source.anchors().has(spellingOf(name)),
    );
    if (added.length !== 1) return undefined;
    return suspect(
      'entities',
      'name-changed',
      `The source names ${lost}, but the translation names ${added[0]}.`,
    );
  });
};
