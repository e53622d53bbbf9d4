import { childElements, descendants, type XmlElement } from '../xml/index.js';
import { type Content, type Group, type Lone, markupOf } from './content.js';
import { at, charactersOf, isWord, relationshipIds, wordValue } from './elements.js';
import { fieldOf, foldFields } from './fields.js';
import type { Package } from './package.js';
import { foldRanges } from './ranges.js';
import { Styles } from './styles.js';

/** Properties, which are copied another way, and marks that mean nothing once the words change. */
const SKIPPED = new Set([
  'pPr',
  'rPr',
  'smartTagPr',
  'customXmlPr',
  'proofErr',
  'lastRenderedPageBreak',
  'softHyphen',
]);
const WRAPPERS = new Set([
  'hyperlink',
  'ins',
  'moveTo',
  'sdt',
  'smartTag',
  'customXml',
  'fldSimple',
  'dir',
  'bdo',
]);
const REPEATABLE = new Set(['t', 'tab', 'ptab', 'br', 'cr', 'sym', 'noBreakHyphen', 'oMath']);
export const REMOVED = new Set(['del', 'moveFrom']);

/** Reads the content of paragraphs. */
export class ParagraphReader {
  readonly styles: Styles;
  /** By the name of the reference and the note's id. Word keeps notes in the order that it numbers them. */
  private readonly noteNumbers = new Map<string, number>();

  constructor(word: Package) {
    this.styles = new Styles(word);
    for (const { root } of word.stories)
      notesIn(root).forEach((note, index) =>
        this.noteNumbers.set(`${note.local}Reference ${wordValue(note, 'id')}`, index + 1),
      );
  }

  read(paragraph: XmlElement): Content[] {
    const { before, inside, after } = this.contentOf(paragraph);
    return before.concat(inside, after);
  }

  private contentOf(parent: XmlElement) {
    return foldRanges(foldFields(childElements(parent).flatMap((child) => this.childOf(child))));
  }

  private childOf(element: XmlElement): Content[] {
    if (!isWord(element)) return [this.loneOf(element)];
    if (SKIPPED.has(element.local)) return [];
    if (element.local === 'r') return childElements(element).flatMap((child) => this.inRun(child, element));
    const inner = element.local === 'sdt' ? at(element, 'sdtContent') : element;
    return [inner && WRAPPERS.has(element.local) ? this.wrapperOf(element, inner) : this.loneOf(element)];
  }

  private inRun(element: XmlElement, run: XmlElement): Content[] {
    if (SKIPPED.has(element.local)) return [];
    // The readings go with the text that they annotate.
    if (element.local === 'ruby')
      return childElements(at(element, 'rubyBase') ?? element).flatMap((base) => this.childOf(base));
    const isText = element.local === 't' || element.local === 'noBreakHyphen';
    if (!isText || this.styles.isCode(run)) return [this.loneOf(element)];
    return [{ type: 'words', text: charactersOf(element), run, markup: [element] }];
  }

  private wrapperOf(element: XmlElement, inner: XmlElement): Content {
    const { before, inside, after } = this.contentOf(inner);
    const contentStart = at(inner, `${inner.local}Pr`)?.end ?? inner.contentStart;
    const group: Group = {
      type: 'group',
      open: [{ start: element.start, end: contentStart }, ...before.flatMap(markupOf)],
      close: [...after.flatMap(markupOf), { start: inner.contentEnd, end: element.end }],
      children: inside,
    };
    if (element.local === 'fldSimple') return fieldOf(wordValue(element, 'instr') ?? '', group);
    if (element.local !== 'hyperlink') return group;
    return {
      ...group,
      link: { relationship: relationshipIds(element)[0], anchor: wordValue(element, 'anchor') },
    };
  }

  private loneOf(element: XmlElement): Lone {
    const repeats = REPEATABLE.has(element.local) && !/page|column/.test(wordValue(element, 'type') ?? '');
    return {
      type: 'lone',
      element,
      shown: this.shownBy(element),
      markup: [element],
      echo: repeats ? [element] : [],
    };
  }

  private shownBy(element: XmlElement): string {
    const { local } = element;
    if (local.endsWith('noteReference'))
      return `${this.noteNumbers.get(`${local} ${wordValue(element, 'id')}`) ?? ''}`;
    const isEmoji = local === 'AlternateContent' && descendants(element, 'txbxContent').length === 0;
    const holder = local.startsWith('oMath') ? element : isEmoji ? at(element, 'Fallback') : undefined;
    return holder ? descendants(holder, 't').map(charactersOf).join('') : charactersOf(element);
  }
}

/** The footnotes or endnotes of a part, without the separators that it also holds. */
function notesIn(root: XmlElement): XmlElement[] {
  return childElements(root).filter(
    (note) => note.local.endsWith('note') && (wordValue(note, 'type') ?? 'normal') === 'normal',
  );
}
