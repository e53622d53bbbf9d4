import GithubSlugger from 'github-slugger';
import type { Heading, List, Nodes, RootContent, Table } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { nodesOfType } from '../text/opening.js';
import type { Assembly, RunWriter } from './from-phrasing.js';
import { changeProperties, type Changes } from './properties.js';
import { BOLD, INDENT, line, type ListDesign, TEXT_WIDTH, w } from './template.js';

export interface Place {
  writer: RunWriter;
  style?: string;
  /** How many lists it is inside. */
  depth: number;
  /** Taken by the first paragraph: a list item's number or a note's mark. */
  first: { numPr?: string; runs?: string }[];
}

export class BlockWriter {
  readonly lists: ListDesign[] = [];
  private readonly headings = new Map<Heading, number>();

  constructor(
    private readonly assembly: Assembly,
    root: Nodes,
  ) {
    const slugger = new GithubSlugger();
    nodesOfType(root, 'heading').forEach((heading, index) => {
      this.headings.set(heading, index + 1);
      assembly.bookmarks.set(slugger.slug(toString(heading).trim()), `_Heading${index + 1}`);
    });
  }

  blocks(nodes: readonly RootContent[], place: Place): string {
    return nodes.map((node) => this.block(node, place)).join('');
  }

  paragraph(content: string, place: Place, changes: Changes = {}): string {
    const { numPr, runs = '' } = place.first.pop() ?? {};
    const properties = changeProperties('pPr', {
      pStyle: place.style && w('pStyle', { val: place.style }),
      numPr,
      bidi: this.assembly.rightToLeft ? w('bidi') : '',
      ind: place.depth > 0 && !numPr ? w('ind', { left: INDENT * place.depth }) : '',
      ...changes,
    });
    return w('p', {}, (properties && w('pPr', {}, properties)) + runs + content);
  }

  private block(node: RootContent, place: Place): string {
    const { writer } = place;
    switch (node.type) {
      case 'paragraph':
        return this.paragraph(writer.runs(node.children), place);
      case 'heading': {
        const id = this.headings.get(node);
        const content =
          w('bookmarkStart', { id, name: `_Heading${id}` }) +
          writer.runs(node.children) +
          w('bookmarkEnd', { id });
        return this.paragraph(content, { ...place, style: `Heading${node.depth}` });
      }
      case 'code':
        return this.paragraph(
          writer.text(node.value.replaceAll('\r', '')),
          { ...place, style: 'SourceCode' },
          { bidi: '' },
        );
      case 'thematicBreak':
        return this.paragraph('', place, { pBdr: w('pBdr', {}, line('bottom')) });
      case 'blockquote':
        return this.blocks(node.children, { ...place, style: 'Quote' });
      case 'list':
        return this.list(node, place);
      case 'table':
        return this.table(node, place);
      case 'footnoteDefinition':
      case 'definition':
      case 'yaml':
      case 'html':
        return '';
      default:
        return this.paragraph(writer.runs([node as never]), place);
    }
  }

  private list({ ordered, start, children }: List, place: Place): string {
    const id = this.lists.push({ ordered: !!ordered, start: start ?? 1 });
    const numPr = w('numPr', {}, w('ilvl', { val: Math.min(8, place.depth) }) + w('numId', { val: id }));
    const items = children.map(({ checked, children }) => {
      const box = typeof checked === 'boolean' ? place.writer.text(checked ? '☒ ' : '☐ ') : '';
      const first = [{ numPr, runs: (place.first.pop()?.runs ?? '') + box }];
      return this.blocks(children, { ...place, style: 'ListParagraph', depth: place.depth + 1, first });
    });
    return items.join('');
  }

  private table({ children: rows, align }: Table, place: Place): string {
    const columns = Array.from({
      length: rows.reduce((most, row) => Math.max(most, row.children.length), 0),
    });
    if (columns.length === 0) return '';
    const inCell = { ...place, style: 'TableText', depth: 0, first: [] };
    const printed = rows.map((row, index) => {
      const cells = columns.map((_, column) => {
        const content = place.writer
          .inColumn(columns.length)
          .runs(row.children[column]?.children ?? [], index === 0 ? { b: BOLD } : {});
        const side = align?.[column];
        return w('tc', {}, this.paragraph(content, inCell, { jc: side ? w('jc', { val: side }) : '' }));
      });
      return w('tr', {}, (index === 0 ? w('trPr', {}, w('tblHeader')) : '') + cells.join(''));
    });
    const borders = w(
      'tblBorders',
      {},
      ['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map(line).join(''),
    );
    const margins = w(
      'tblCellMar',
      {},
      ['left', 'right'].map((side) => w(side, { w: 80, type: 'dxa' })).join(''),
    );
    const direction = this.assembly.rightToLeft ? w('bidiVisual') : '';
    const properties = w('tblPr', {}, direction + w('tblW', { w: 5000, type: 'pct' }) + borders + margins);
    const grid = w(
      'tblGrid',
      {},
      w('gridCol', { w: Math.floor(TEXT_WIDTH / columns.length) }).repeat(columns.length),
    );
    // Without a paragraph after it, a table runs into the next.
    return w('tbl', {}, properties + grid + printed.join('')) + this.paragraph('', place);
  }
}
