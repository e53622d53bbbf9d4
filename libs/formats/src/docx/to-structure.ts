import GithubSlugger from 'github-slugger';
import type { BlockContent, FootnoteDefinition, Heading, List, PhrasingContent, TableCell } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { posix } from 'node:path';
import type { Source, Structure } from '../format.js';
import { childElements, descendants, type XmlElement } from '../xml/index.js';
import { shownBy } from './content.js';
import { at, isWord, wordValue } from './elements.js';
import { declaredLanguage } from './language.js';
import { coreProperty, openPackage, type Package, type Part } from './package.js';
import { ParagraphReader } from './paragraph.js';
import { figuresIn, isDropCap, outermost } from './passages.js';
import { type Context, describeImage, phrasingOf } from './to-phrasing.js';

const named =
  (...locals: string[]) =>
  (element: XmlElement) =>
    isWord(element) && locals.includes(element.local);

/** A cell of mdast holds one line of text. */
function lineOf(
  node: BlockContent | TableCell | List['children'][number] | { children: TableCell[] },
): PhrasingContent[] {
  if ('type' in node && (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableCell'))
    return node.children.map((child) => (child.type === 'break' ? { type: 'text', value: ' ' } : child));
  if ('value' in node) return [{ type: 'inlineCode', value: node.value.replaceAll('\n', ' ') }];
  const lines =
    'children' in node ? (node.children as BlockContent[]).map(lineOf).filter((line) => line.length > 0) : [];
  return lines.flatMap((line, index) => (index ? [{ type: 'text', value: ' ' }, ...line] : line));
}

class Converter {
  readonly images: Structure['images'] = new Map();
  readonly notes: FootnoteDefinition[] = [];
  title: string | undefined;
  private readonly reader: ParagraphReader;
  /** The heading that each bookmark is in. */
  private readonly slugs = new Map<string | undefined, string>();
  private readonly uncalled = new Map<string, [XmlElement, Part]>();
  private readonly itemCounts = new Map<string, number>();

  constructor(private readonly word: Package) {
    this.reader = new ParagraphReader(word);
    const slugger = new GithubSlugger();
    for (const paragraph of descendants(word.main.root, 'p').filter((each) => this.depthOf(each))) {
      const slug = slugger.slug(this.textOf(paragraph).trim());
      for (const bookmark of descendants(paragraph, 'bookmarkStart'))
        this.slugs.set(wordValue(bookmark, 'name'), slug);
    }
    for (const part of word.stories)
      for (const note of childElements(part.root))
        this.uncalled.set(`${note.local}Reference ${wordValue(note, 'id')}`, [note, part]);
  }

  blocksIn(parent: XmlElement, part: Part): BlockContent[] {
    const blocks: BlockContent[] = [];
    let capital: PhrasingContent[] = [];
    for (const element of outermost(parent, named('p', 'tbl'))) {
      if (element.local === 'tbl') for (const block of this.tableOf(element, part)) blocks.push(block);
      else if (isDropCap(element)) capital = [{ type: 'text', value: this.textOf(element) }];
      else {
        const content = phrasingOf(this.reader.read(element), this.contextOf(part));
        this.addParagraph(blocks, element, capital.splice(0).concat(content));
        const boxes = figuresIn(element).flatMap((figure) =>
          outermost(at(figure, 'Choice') ?? figure, named('txbxContent')),
        );
        for (const block of boxes.flatMap((box) => this.blocksIn(box, part))) blocks.push(block);
      }
    }
    return blocks;
  }

  private textOf(paragraph: XmlElement): string {
    return this.reader.read(paragraph).map(shownBy).join('');
  }

  private depthOf(paragraph: XmlElement): number | undefined {
    const { styles } = this.reader;
    return styles.nameOf(paragraph) === 'title' ? 1 : styles.headingLevel(paragraph);
  }

  private addParagraph(blocks: BlockContent[], element: XmlElement, children: PhrasingContent[]): void {
    const { styles } = this.reader;
    const [last, depth, name] = [blocks.at(-1), this.depthOf(element), styles.nameOf(element)];
    const paragraph = { type: 'paragraph', children } as const;
    if (styles.isCode(element)) {
      if (last?.type === 'code') last.value += `\n${this.textOf(element)}`;
      else blocks.push({ type: 'code', value: this.textOf(element) });
    } else if (children.length === 0) {
      if (at(element, 'pPr', 'pBdr', 'bottom')) blocks.push({ type: 'thematicBreak' });
    } else if (depth) {
      if (name === 'title') this.title ??= toString(children);
      blocks.push({
        type: 'heading',
        depth: Math.min(6, depth) as Heading['depth'],
        children: lineOf(paragraph),
      });
    } else if (/quot|^block text$/.test(name)) {
      if (last?.type === 'blockquote') last.children.push(paragraph);
      else blocks.push({ type: 'blockquote', children: [paragraph] });
    } else this.placeOf(element, blocks).push(paragraph);
  }

  /** The blocks of a new list item if the paragraph starts one, or else those given. */
  private placeOf(paragraph: XmlElement, blocks: BlockContent[]): BlockContent[] {
    const item = this.reader.styles.listOf(paragraph);
    if (!item) return blocks;
    let siblings = blocks;
    for (let depth = 0, last = siblings.at(-1); depth < item.depth && last?.type === 'list'; depth++) {
      siblings = last.children.at(-1)?.children as BlockContent[];
      last = siblings.at(-1);
    }
    const ordered = !/^(?:bullet|none)$/.test(wordValue(at(item.level, 'numFmt')) ?? 'bullet');
    const number =
      this.itemCounts.get(`${item.id} ${item.depth}`) ?? Number(wordValue(at(item.level, 'start')) ?? 1);
    this.itemCounts.set(`${item.id} ${item.depth}`, number + 1).delete(`${item.id} ${item.depth + 1}`);
    let list = siblings.at(-1);
    if (list?.type !== 'list' || list.ordered !== ordered)
      siblings.push(
        (list = { type: 'list', ordered, start: ordered ? number : null, spread: false, children: [] }),
      );
    const children: BlockContent[] = [];
    list.children.push({ type: 'listItem', spread: false, children });
    return children;
  }

  private tableOf(table: XmlElement, part: Part): BlockContent[] {
    const rows = outermost(table, named('tr')).map((row) => outermost(row, named('tc')));
    // One column is a frame for text, not a table.
    if (rows.every((cells) => cells.length <= 1))
      return rows.flat().flatMap((cell) => this.blocksIn(cell, part));
    const blank = (count: number) =>
      Array.from({ length: Math.min(63, count) }, (): TableCell => ({ type: 'tableCell', children: [] }));
    const cellsOf = (cell: XmlElement): TableCell[] => [
      { type: 'tableCell', children: lineOf({ type: 'blockquote', children: this.blocksIn(cell, part) }) },
      ...blank(Number(wordValue(at(cell, 'tcPr', 'gridSpan'))) - 1),
    ];
    const grid = rows.map((cells) =>
      blank(Number(wordValue(at(cells[0]?.parent, 'trPr', 'gridBefore')))).concat(cells.flatMap(cellsOf)),
    );
    const width = grid.reduce((widest, { length }) => Math.max(widest, length), 0);
    return [
      {
        type: 'table',
        children: grid.map((row) => ({ type: 'tableRow', children: row.concat(blank(width - row.length)) })),
      },
    ];
  }

  private contextOf({ relationships }: Part): Context {
    return {
      styles: this.reader.styles,
      urlOf: ({ relationship = '', url = relationships.get(relationship)?.target, anchor }) => {
        if (url) return anchor ? `${url}#${anchor}` : url;
        return this.slugs.has(anchor) ? `#${this.slugs.get(anchor)}` : undefined;
      },
      keep: (id) => {
        const { target = '', external } = relationships.get(id) ?? {};
        if (external) return target;
        if (!this.word.archive.has(target)) return undefined;
        const bytes = this.word.archive.read(target);
        const kind = describeImage(bytes)?.extension ?? posix.extname(target).slice(1).toLowerCase();
        this.images.set(target, { bytes, mediaType: `image/${kind === 'svg' ? 'svg+xml' : kind}` });
        return target;
      },
      call: (reference) => {
        const key = `${reference.local} ${wordValue(reference, 'id')}`;
        const found = this.uncalled.get(key);
        if (!found) return undefined;
        this.uncalled.delete(key);
        const identifier = `${this.notes.length + 1}`;
        const note: FootnoteDefinition = {
          type: 'footnoteDefinition',
          identifier,
          label: identifier,
          children: [],
        };
        this.notes.push(note);
        note.children = this.blocksIn(...found);
        return identifier;
      },
    };
  }
}

export function docxToStructure(source: Source): Structure {
  const word = openPackage(source);
  const converter = new Converter(word);
  const blocks = converter.blocksIn(word.main.root, word.main);
  return {
    title: coreProperty(word, 'title') ?? converter.title,
    author: coreProperty(word, 'creator'),
    language: declaredLanguage(word),
    root: { type: 'root', children: [...blocks, ...converter.notes] },
    images: converter.images,
  };
}
