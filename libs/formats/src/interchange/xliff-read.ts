import { BadInput, plainText } from '#contracts';
import type { Source } from '../format.js';
import { childElements, descendants, inherited, valueOf, type XmlElement } from '../xml/index.js';
import { tokensOf, withPlaceholders, type Token } from './inline-codes.js';
import { decodeId } from './xliff-ids.js';
import { languageOf, rootOf, tagOf } from './xml-file.js';

export interface XliffReading {
  /** Undefined where the file names no language. */
  from: string | undefined;
  to: string | undefined;
  units: { id: string; source: string; target?: string; revision?: number }[];
}

interface Sides {
  source: Token[];
  target: Token[] | undefined;
}

function contentOf(element: XmlElement, name: string): Token[] | undefined {
  const [content] = childElements(element, name);
  return content && tokensOf(content);
}

const hasText = (tokens: readonly Token[] = []) =>
  tokens.some((token) => typeof token === 'string' && token.trim());

/** XLIFF 1.2 marks segments inside the target. */
function transUnitSides(unit: XmlElement): Sides {
  const segments = (name: string) =>
    childElements(unit, name)
      .flatMap((side) => descendants(side, 'mrk'))
      .filter((mark) => valueOf(mark, 'mtype') === 'seg' && hasText(tokensOf(mark))).length;
  const unfinished = segments('target') > 0 && segments('target') < segments('seg-source');
  return {
    source: contentOf(unit, 'source') ?? [],
    target: unfinished ? undefined : contentOf(unit, 'target'),
  };
}

/** XLIFF 2 cuts a unit into segments, whose targets may change places, and the ignorable text between them. */
function unitSides(unit: XmlElement): Sides {
  const parts = childElements(unit)
    .filter(({ local }) => local === 'segment' || local === 'ignorable')
    .map((part, index) => {
      const [source = [], target] = [contentOf(part, 'source'), contentOf(part, 'target')];
      const [element] = childElements(part, 'target');
      const missing = part.local === 'segment' && hasText(source) && !hasText(target);
      return {
        source,
        target: target ?? source,
        missing,
        order: Number(element && valueOf(element, 'order')) || index + 1,
      };
    });
  const targets = parts.toSorted((a, b) => a.order - b.order).flatMap((part) => part.target);
  return {
    source: parts.flatMap((part) => part.source),
    target: parts.some((part) => part.missing) ? undefined : targets,
  };
}

/** XLIFF 1.2 or 2.x. A unit has a target only if all its segments do; one marked `translate="no"` is left out. */
export function readXliff(file: Source): XliffReading {
  const root = rootOf(file, 'an XLIFF', ['xliff']);
  const modern = (valueOf(root, 'version') ?? '').startsWith('2') || root.uri.includes(':2.');
  const elements = descendants(root, modern ? 'unit' : 'trans-unit');
  if (elements.length === 0)
    throw new BadInput(`${file.name} holds no units; export it again with its text.`);

  const language = (attribute: string, side: string) => {
    const named = elements.flatMap((unit) => {
      const [content] = childElements(unit, side);
      return tagOf(inherited(unit, attribute)) ?? (content && languageOf(content)) ?? [];
    });
    const [first, second] = new Set(named);
    if (!second) return first;
    throw new BadInput(
      `${file.name} has two ${side} languages, ${first} and ${second}; export one at a time.`,
    );
  };

  const units = elements.flatMap((element, index) => {
    if (inherited(element, 'translate') === 'no') return [];
    const id = valueOf(element, 'id');
    if (id === undefined)
      throw new BadInput(`Unit ${index + 1} of ${file.name} has no id; export the file again.`);
    const sides = modern ? unitSides(element) : transUnitSides(element);
    const [source = '', target = ''] = withPlaceholders([sides.source, sides.target ?? []]);
    const revision = Number(
      /^revision-(\d{1,9})$/.exec(valueOf(element, modern ? 'name' : 'resname') ?? '')?.[1],
    );
    return [
      {
        id: decodeId(id),
        source,
        ...(plainText(target).trim() ? { target } : {}),
        ...(revision > 0 && { revision }),
      },
    ];
  });
  return {
    from: language(modern ? 'srcLang' : 'source-language', 'source'),
    to: language(modern ? 'trgLang' : 'target-language', 'target'),
    units,
  };
}
