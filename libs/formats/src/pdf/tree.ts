import type { Exclusion } from '#contracts';
import type { Heading, List, ListItem, PhrasingContent, Root, RootContent } from 'mdast';
import { BULLET } from './characters.js';
import { widthOf } from './geometry.js';
import { Hyphens } from './hyphens.js';
import { dropStart, lineOf, textOf, textShare } from './lines.js';
import type { Block, Line, Paragraph, Picture, Span, Table } from './page.js';
import { phrasingOf, startsItem, unwrap } from './phrasing.js';
import { share } from './sequences.js';

const NUMBERED = /^(\d{1,3})[.)]\s+(?=\S)/;

function passagesOf(block: Block): Line[][] {
  if (block.type === 'picture') return [];
  return block.type === 'table' ? block.rows.flat() : [block.lines];
}

/** A letter or a notice may be set in a typewriter's font too. */
function readsAsProse(lines: readonly Line[]): boolean {
  const words = lines.flatMap((line) => line.text.split(' '));
  return (
    words.length >= 8 &&
    share(words, (word) => /^["“(]?\p{L}[\p{Ll}'’-]*[.,;:!?"”)]{0,2}$/u.test(word)) > 0.85
  );
}

/** Turns blocks into mdast. */
export class Tree {
  readonly root: Root = { type: 'root', children: [] };
  readonly exclusions: Exclusion[] = [];
  private readonly hyphens: Hyphens;
  private readonly notes: RootContent[] = [];
  private readonly numbers = new Set<number>();
  /** The lists that are open, outermost first, and where their markers stand. */
  private lists: { list: List; left: number }[] = [];

  constructor(
    blocks: readonly Block[],
    private readonly urlOf: (picture: Picture) => string,
  ) {
    this.hyphens = new Hyphens(blocks.flatMap(passagesOf));
    for (const block of blocks) {
      if (block.type === 'paragraph') this.addParagraph(block);
      else if (block.type === 'table') this.addTable(block);
      else this.addPicture(block);
    }
    this.root.children = this.root.children.concat(this.notes);
  }

  private add(node: RootContent): void {
    this.lists = [];
    this.root.children.push(node);
  }

  private phrasing(
    lines: readonly Line[],
    isBreak: (line: Line) => boolean,
    plain = false,
  ): PhrasingContent[] {
    return phrasingOf(unwrap(lines, isBreak, this.hyphens), plain);
  }

  private addParagraph({ lines, breaks, depth, note }: Paragraph): void {
    const first = lines[0] as Line;
    if (depth) {
      const children = this.phrasing(lines, () => false, true);
      return this.add({ type: 'heading', depth: depth as Heading['depth'], children });
    }
    const spans = lines.flatMap((line) => line.spans);
    if (!note && textShare(spans, (span) => span.role === 'code') > 0.9 && !startsItem(first)) {
      if (!readsAsProse(lines)) return this.addCode(lines);
      for (const span of spans) span.role = 'prose';
    }
    const marker = note ? null : (BULLET.exec(first.text) ?? NUMBERED.exec(first.text));
    const number = marker?.[1] ? Number(marker[1]) : undefined;
    // A number that follows no other is a date or the like.
    const counts = number === undefined || number === 1 || this.numbers.has(number - 1);
    const isItem = marker !== null && counts && (marker[0].length < first.text.length || lines.length > 1);
    if (isItem && number) this.numbers.add(number);
    if (isItem) {
      dropStart(first, marker[0].length);
      if (marker[1]) this.exclusions.push({ reason: 'list number', text: marker[0].trim() });
    }
    const paragraph = {
      type: 'paragraph',
      children: this.phrasing(lines, (line) => breaks.has(line)),
    } as const;
    if (note)
      this.notes.push({ type: 'footnoteDefinition', identifier: note, label: note, children: [paragraph] });
    else if (isItem) this.addItem({ type: 'listItem', children: [paragraph] }, first, number);
    else this.add(paragraph);
  }

  private addItem(item: ListItem, { left, size }: Line, number: number | undefined): void {
    // A step of many ems is the next column, not a deeper list.
    const stepFrom = (open: { left: number }) =>
      Math.abs(left - open.left) > 8 * size ? 0 : (left - open.left) / size;
    while (this.lists.length > 1 && stepFrom(this.lists.at(-1) ?? { left }) < -0.8) this.lists.pop();
    const open = this.lists.at(-1);
    if (open && stepFrom(open) < 0.8) {
      const { ordered, start, children } = open.list;
      if (ordered ? number === (start ?? 1) + children.length : number === undefined) {
        open.left = left;
        return void children.push(item);
      }
      this.lists.pop();
    }
    const list: List = { type: 'list', ordered: number !== undefined, start: number, children: [item] };
    const parent = this.lists.at(-1)?.list.children.at(-1);
    if (parent) parent.children.push(list);
    else this.add(list);
    this.lists.push({ list, left });
  }

  private addCode(lines: readonly Line[]): void {
    const edge = lines.reduce((least, { left }) => Math.min(least, left), Infinity);
    const indented = lines.map(({ spans, left, text }) => {
      const pitch = widthOf(spans[0] as Span) / (spans[0] as Span).text.length;
      return ' '.repeat(Math.min(80, Math.round((left - edge) / pitch) || 0)) + text;
    });
    this.add({ type: 'code', value: indented.join('\n') });
  }

  private addTable({ rows }: Table): void {
    this.add({
      type: 'table',
      children: rows.map((cells, index) => ({
        type: 'tableRow',
        children: cells.map((lines) => ({
          type: 'tableCell',
          children: this.phrasing(lines, startsItem, index === 0),
        })),
      })),
    });
  }

  /** The words on a figure follow it, so that they are translated too. Its symbols stay in the picture alone. */
  private addPicture(picture: Picture): void {
    this.add({ type: 'paragraph', children: [{ type: 'image', url: this.urlOf(picture), alt: '' }] });
    const labels = picture.figure.labels.map((label) => lineOf([label], picture.page.frame.mirrored));
    const isWorded = ({ spans }: Line) =>
      /\p{L}{3}|\p{Lo}/u.test(textOf(spans.filter((span) => span.role === 'prose')));
    const [worded, symbols] = [labels.filter(isWorded), labels.filter((label) => !isWorded(label))];
    if (worded.length > 0) this.add({ type: 'paragraph', children: this.phrasing(worded, () => true) });
    if (symbols.length > 0)
      this.exclusions.push({
        reason: 'symbols in a figure',
        text: symbols.map(({ text }) => text).join(' '),
      });
  }
}
