import GithubSlugger from 'github-slugger';
import type { Heading, List, Nodes, RootContent, Table } from 'mdast';
import { toString } from 'mdast-util-to-string';
import type { Structure } from '../format.js';
import { nodesOfType, openingOf } from '../text/opening.js';
import { makeArchive } from '../zip/index.js';
import { type Assembly, run, RunWriter, styled } from './from-phrasing.js';
import { targetOf } from './language.js';
import { changeProperties, type Changes } from './properties.js';
import * as template from './template.js';

const { w, BOLD, INDENT, TEXT_WIDTH } = template;
const SIDE_PARTS = ['styles', 'numbering', 'footnotes', 'settings'];

interface Place {
  writer: RunWriter;
  style?: string;
  /** How many lists it is inside. */
  depth: number;
  /** Taken by the first paragraph: a list item's number or a note's mark. */
  first: { numPr?: string; runs?: string }[];
}

class BlockWriter {
  readonly lists: template.ListDesign[] = [];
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
        const content = w('bookmarkStart', { id, name: `_Heading${id}` }) + writer.runs(node.children) + w('bookmarkEnd', { id });
        return this.paragraph(content, { ...place, style: `Heading${node.depth}` });
      }
      case 'code':
        return this.paragraph(writer.text(node.value.replaceAll('\r', '')), { ...place, style: 'SourceCode' }, { bidi: '' });
      case 'thematicBreak':
        return this.paragraph('', place, { pBdr: w('pBdr', {}, template.line('bottom')) });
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
    const columns = Array.from({ length: rows.reduce((most, row) => Math.max(most, row.children.length), 0) });
    if (columns.length === 0) return '';
    const inCell = { ...place, style: 'TableText', depth: 0, first: [] };
    const printed = rows.map((row, index) => {
      const cells = columns.map((_, column) => {
        const content = place.writer.runs(row.children[column]?.children ?? [], index === 0 ? { b: BOLD } : {});
        const side = align?.[column];
        return w('tc', {}, this.paragraph(content, inCell, { jc: side ? w('jc', { val: side }) : '' }));
      });
      return w('tr', {}, (index === 0 ? w('trPr', {}, w('tblHeader')) : '') + cells.join(''));
    });
    const borders = w('tblBorders', {}, ['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map(template.line).join(''));
    const margins = w('tblCellMar', {}, ['left', 'right'].map((side) => w(side, { w: 80, type: 'dxa' })).join(''));
    const direction = this.assembly.rightToLeft ? w('bidiVisual') : '';
    const properties = w('tblPr', {}, direction + w('tblW', { w: 5000, type: 'pct' }) + borders + margins);
    const grid = w('tblGrid', {}, w('gridCol', { w: Math.floor(TEXT_WIDTH / columns.length) }).repeat(columns.length));
    // Without a paragraph after it, a table runs into the next.
    return w('tbl', {}, properties + grid + printed.join('')) + this.paragraph('', place);
  }
}

export function docxFromStructure(structure: Structure): Uint8Array {
  const { root, images, language } = structure;
  const target = language ? targetOf(language) : undefined;
  const rightToLeft = !!target?.rightToLeft;
  const assembly: Assembly = { images, rightToLeft, bookmarks: new Map(), media: new Map(), pictureCount: 0 };
  const writer = new BlockWriter(assembly, root);
  const definitions = new Map(nodesOfType(root, 'footnoteDefinition').map((note) => [note.identifier.toLowerCase(), note]));
  const numbers = new Map<string, number>();
  const raised = styled('FootnoteReference');
  // Word calls each note once, and never from another note.
  const mention = (identifier: string) => inNotes.text(`${numbers.get(identifier) ?? identifier}`, raised);
  const inNotes: RunWriter = new RunWriter(assembly, [], mention);
  const sideLinks = SIDE_PARTS.map((name): template.Link => [name, `${name}.xml`]);
  const inBody = new RunWriter(assembly, sideLinks, (identifier) => {
    if (numbers.has(identifier) || !definitions.has(identifier)) return mention(identifier);
    numbers.set(identifier, numbers.size + 1);
    return run(raised, w('footnoteReference', { id: numbers.size }));
  });

  const top: Place = { writer: inBody, depth: 0, first: [] };
  const { cover, title, author } = openingOf(structure);
  const body = [
    cover && writer.paragraph(inBody.runs([{ type: 'image', url: cover }]), top),
    title && writer.paragraph(inBody.text(title), { ...top, style: 'Title' }),
    author && writer.paragraph(inBody.text(author), top),
    writer.blocks(root.children, top),
  ];
  for (const [identifier, { children }] of definitions)
    if (!numbers.has(identifier))
      body.push(writer.blocks(children, { ...top, first: [{ runs: mention(identifier) + inBody.text(' ') }] }));
  const notes = [...numbers].map(([identifier, id]) => {
    const first = [{ runs: run(raised, w('footnoteRef')) + inNotes.text(' ') }];
    const place = { writer: inNotes, style: 'FootnoteText', depth: 0, first };
    return w('footnote', { id }, writer.blocks(definitions.get(identifier)?.children ?? [], place) || writer.paragraph('', place));
  });

  const media = [...assembly.media.values()];
  const parts = {
    '[Content_Types].xml': template.contentTypesPart(SIDE_PARTS, new Map(media.map((each) => [each.extension, each.mediaType]))),
    '_rels/.rels': template.relationshipsPart([['officeDocument', 'word/document.xml'], ['core-properties', 'docProps/core.xml']]),
    'docProps/core.xml': template.corePart(structure),
    'word/document.xml': template.partOf('document', w('body', {}, (body.join('') || w('p')) + template.PAGE)),
    'word/_rels/document.xml.rels': template.relationshipsPart(inBody.links),
    'word/footnotes.xml': template.footnotesPart(notes),
    'word/_rels/footnotes.xml.rels': template.relationshipsPart(inNotes.links),
    'word/styles.xml': template.stylesPart(target),
    'word/numbering.xml': template.numberingPart(writer.lists),
    'word/settings.xml': template.settingsPart(),
  };
  return makeArchive([...Object.entries(parts), ...media.map(({ path, bytes }) => [`word/${path}`, bytes] as const)]);
}
