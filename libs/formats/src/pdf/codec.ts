import { plainText, type Mend, type Unit } from '#contracts';
import { parse } from 'node:path';
import { buildEpub } from '../epub/build.js';
import { epub } from '../epub/codec.js';
import type { Codec, Reading, Source } from '../format.js';
import { extract, type Extraction } from './extract.js';

const LAYOUT_LOST = 'A PDF is rebuilt from its text and structure, so its page layout and fonts are lost.';
/** Mends come nearly in the order of their units, so each is looked for this far around the last. */
const SEARCH_UNITS = 1000;

function placeMends(mends: Extraction['mends'], units: readonly Unit[]): Mend[] {
  const texts = mends.length > 0 ? units.map(({ text, shown }) => plainText(text, shown)) : [];
  let from = 0;
  return mends.flatMap((mend) => {
    const near = texts.slice(from, from + 2 * SEARCH_UNITS).findIndex((text) => text.includes(mend.after));
    const unit = near < 0 ? undefined : units[from + near];
    if (unit) from = Math.max(from, from + near - SEARCH_UNITS);
    return unit ? [{ unit: unit.id, ...mend }] : [];
  });
}

async function read(source: Source): Promise<Reading> {
  const { structure, exclusions, mends, notices, rawText } = await extract(source);
  const { name } = parse(source.name);
  const hasHeading = structure.root.children.some(({ type }) => type === 'heading');
  const title = structure.title ?? (hasHeading ? undefined : name);
  const rebuilt = { name: `${name}.epub`, bytes: buildEpub({ ...structure, title }) };
  const reading = await epub.read(rebuilt);
  const { document } = reading;
  return {
    document: {
      ...document,
      format: 'pdf',
      exclusions: [...exclusions, ...document.exclusions],
      mends: [...placeMends(mends, document.units), ...document.mends],
      notices: [LAYOUT_LOST, ...notices, ...document.notices],
    },
    write: (texts, options) => reading.write(texts, options),
    rebuilt,
    visibleText: () => rawText,
  };
}

export const pdf: Codec = { read, toStructure: async (source) => (await extract(source)).structure };
