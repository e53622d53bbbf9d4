import { hard, type Finding } from '#contracts';

interface Entry {
  id: string;
  checksum: string;
}

function repeatedIds(entries: readonly Entry[]): string[] {
  const seen = new Set<string>();
  return entries.map(({ id }) => id).filter((id) => seen.size === seen.add(id).size);
}

function listed(ids: readonly string[]): string {
  const distinct = [...new Set(ids)];
  return distinct.slice(0, 5).join(', ') + (distinct.length > 5 ? ` and ${distinct.length - 5} more` : '');
}

/** Gate 2: the manifest holds each of the document's units once, unchanged and in order. */
export function checkSegmentation(units: readonly Entry[], manifestEntries: readonly Entry[]): Finding[] {
  const checksums = new Map(units.map(({ id, checksum }) => [id, checksum]));
  const entered = new Set(manifestEntries.map(({ id }) => id));
  const known = [...entered].filter((id) => checksums.has(id));
  const faults: [code: string, what: string, ids: string[]][] = [
    [
      'unit-repeated',
      'These ids occur more than once',
      [...repeatedIds(units), ...repeatedIds(manifestEntries)],
    ],
    [
      'unit-missing',
      'The manifest lacks these units',
      [...checksums.keys()].filter((id) => !entered.has(id)),
    ],
    [
      'unit-unknown',
      'The source lacks these units of the manifest',
      [...entered].filter((id) => !checksums.has(id)),
    ],
    [
      'unit-changed',
      'The source of these units differs from what was translated',
      manifestEntries
        .filter(({ id, checksum }) => (checksums.get(id) ?? checksum) !== checksum)
        .map(({ id }) => id),
    ],
    [
      'unit-order',
      'These units are out of order',
      [...checksums.keys()].filter((id) => entered.has(id)).filter((id, index) => known[index] !== id),
    ],
  ];
  return faults
    .filter(([, , ids]) => ids.length > 0)
    .map(([code, what, ids]) => hard('segmentation', code, `${what}: ${listed(ids)}.`));
}
