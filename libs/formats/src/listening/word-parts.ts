import { drawingsOf, enlistDrawings } from '../docx/drawings.js';
import { openPackage } from '../docx/package.js';
import { ParagraphReader } from '../docx/paragraph.js';
import { enlist, passagesOf } from '../docx/passages.js';
import type { Source } from '../format.js';
import { UnitList } from '../text/unit-list.js';
import type { Marking } from './markup.js';
import type { Apparatus } from './script.js';

const PARTS: Record<string, Apparatus> = {
  header: 'page furniture',
  footer: 'page furniture',
  comments: 'comment',
  footnotes: 'note',
  endnotes: 'note',
};
const STYLES: [RegExp, Apparatus][] = [
  [/^(?:toc (?:\d|heading)|table of figures|index (?:\d|heading))$/, 'contents'],
  [/^bibliography$/, 'reference'],
];

/** A Word file's units, by the part that holds each and by its style. */
export function markDocx(source: Source): Marking[] {
  const word = openPackage(source);
  const reader = new ParagraphReader(word);
  const told = word.stories.flatMap((part) => {
    const passages = passagesOf(reader, part.root, 'paragraph');
    const list = new UnitList();
    enlist(passages, list);
    const markings = list.finish().units.map((): Marking => ({ apparatus: PARTS[part.type] }));
    for (const { unit, element } of part === word.main ? passages : []) {
      const style = reader.styles.nameOf(element) ?? '';
      if (unit !== undefined) markings[unit] = { apparatus: STYLES.find(([name]) => name.test(style))?.[1] };
    }
    return markings;
  });
  const drawn = new UnitList();
  enlistDrawings(drawingsOf(word), drawn);
  return told.concat(drawn.units.map(() => ({ apparatus: 'chart or diagram' })));
}
