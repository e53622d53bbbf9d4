import { BadInput, type Mend, parseInline, type Unit } from '#contracts';
import type { Nodes, RootContent } from 'mdast';
import type { Reading, Source } from './format.js';
import { mendDocument } from './mend/index.js';
import { withMends } from './mend/source.js';
import { exclusionsOf, lostUnits, squeeze } from './proof.js';
import { detectFormat, readSource } from './registry.js';

function* nodesOf(root: Nodes): Generator<Nodes> {
  for (const stack = [root]; stack.length > 0;) {
    const node = stack.pop()!;
    yield node;
    if ('children' in node) for (const child of node.children.toReversed()) stack.push(child);
  }
}

/** A structure writes raised and lowered digits as characters of their own. */
const comparable = (text: string) => squeeze(text.normalize('NFKD'));

const textOf = (block: Nodes) =>
  comparable([...nodesOf(block)].map((node) => ('value' in node ? node.value : '')).join(''));

/** For each unit, the block of the structure that it lies in. The two have the same text in the same order. */
function blocksOf(units: readonly Unit[], blocks: readonly RootContent[]): (number | undefined)[] {
  const texts = blocks.map(textOf);
  let [block, at] = [0, 0];
  return units.map(({ text, kind, furniture }) => {
    const pieces = parseInline(text).map((part) => (part.type === 'text' ? comparable(part.text) : ''));
    const longest = pieces.reduce((a, b) => (b.length > a.length ? b : a), '');
    if (furniture || kind === 'attribute' || kind === 'note' || !longest) return undefined;
    for (let next = block; next < Math.min(texts.length, block + 200); next++) {
      const found = texts[next]!.indexOf(longest, next === block ? at : 0);
      if (found < 0) continue;
      [block, at] = [next, found + longest.length];
      return block;
    }
    return undefined;
  });
}

/** The mends whose results these units hold, under the units' ids. */
function mendsIn(units: readonly Unit[], mends: readonly Mend[]): Mend[] {
  const byResult = new Map(mends.map((mend) => [mend.after, mend]));
  return units.flatMap(({ id, text }) => {
    const mend = byResult.get(text);
    return mend ? { ...mend, unit: id } : [];
  });
}

/** Some chapters of a work, such as `3` or `3-5`, built as a file of their own with the notes that they call. */
export async function readSections(source: Source, whole: Reading, range: string): Promise<Reading> {
  const unmended = whole.rebuilt ?? source;
  const base = await withMends(unmended);
  const { units, sections, mends, notices } =
    base === unmended ? whole.document : mendDocument(whole.document);
  const [first = 0, last = first] = range.split('-').map((number) => Number(number) - 1);
  if (!(first >= 0 && last >= first && last < sections.length)) {
    const has = sections.length > 0 ? `sections 1 to ${sections.length}` : 'no sections';
    throw new BadInput(`${source.name} has ${has}; "dragoman inspect" lists them.`);
  }
  const codec = await detectFormat(base).load();
  const structure = await codec.toStructure!(base);
  const body = structure.root.children.filter(({ type }) => type !== 'footnoteDefinition');
  const blocks = blocksOf(units, body);
  const startOf = (section: number) =>
    blocks.find((block, i) => block !== undefined && (units[i]!.section ?? -1) >= section);
  const kept = body.slice(startOf(first) ?? body.length, startOf(last + 1));
  const called = new Set(
    kept.flatMap((block) =>
      [...nodesOf(block)].flatMap((node) => (node.type === 'footnoteReference' ? node.identifier : [])),
    ),
  );
  const notes = structure.root.children.filter(
    (node) => node.type === 'footnoteDefinition' && called.has(node.identifier),
  );
  const bytes = await codec.fromStructure!({
    ...structure,
    root: { type: 'root', children: [...kept, ...notes] },
  });
  const rebuilt = { name: base.name, bytes, encoding: 'utf-8' };

  const wanted = units.filter(({ section = -1 }) => section >= first && section <= last);
  const absent = await lostUnits(rebuilt, wanted);
  // Notes gather at the end of a work, in a section that does not call them.
  const lost = absent.find(({ kind }) => kind !== 'note');
  if (lost)
    throw new BadInput(
      `Section ${range} of ${source.name} cannot be taken out whole (${lost.id} would be lost); translate the whole file.`,
    );
  const reading = await readSource(rebuilt);
  const notice = `This is section ${range} of ${sections.length}, built as a file of its own. Completeness is judged on that part.`;
  return {
    ...reading,
    rebuilt,
    document: {
      ...reading.document,
      language: whole.document.language,
      exclusions: reading.document.exclusions.concat(
        exclusionsOf(absent, 'note that this section does not call'),
      ),
      mends: mendsIn(reading.document.units, mends),
      notices: [...notices, notice],
    },
  };
}
