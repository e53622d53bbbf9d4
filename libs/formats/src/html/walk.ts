import { escapeText, type Exclusion, type UnitKind } from '#contracts';
import type { Tag } from '../templates.js';
import { type Phrase, phraseOf } from '../text/phrase.js';
import {
  closest,
  textOf,
  valueOf,
  type Span,
  type XmlAttribute,
  type XmlElement,
  type XmlNode,
} from '../xml/index.js';
import { isBreak, isSpace, type Line, linesOf } from './lines.js';
import { findMark } from './marks.js';
import type { Page } from './parse.js';
import { type Passage, passageOf } from './passage.js';
import { templatedValue } from './templates.js';
import {
  BLOCKS,
  collapse,
  isBlank,
  isHeading,
  isNote,
  languageOf,
  purposeOf,
  reasonToKeep,
  RUBY_READINGS,
  shownText,
  TRANSLATION_CLASS,
  wordedAttributes,
} from './vocabulary.js';

interface Found {
  kind: UnitKind;
  text: string;
  /** The innermost element that holds it. */
  element: XmlElement;
}

export interface AttributeSlot extends Found {
  attribute: XmlAttribute;
  /** Where the value holds template tags, which may hold the other kind of quote. */
  templated?: { phrase: Phrase<Tag>; quote: string };
}

export interface TextSlot extends Found {
  passage: Passage;
  block: XmlElement;
  line: Line;
  /** Those of the line's elements, which move with them. */
  attributes: AttributeSlot[];
  /** Where the line's mark is, or would go. */
  mark: Span;
  inContents: boolean;
}

/** A place in a page that one unit fills. */
export type Slot = AttributeSlot | TextSlot;

/** An inline element with more line breaks than this stands in for a block. */
const MOST_BREAKS = 16;
const LINE_OF_VERSE = 60;
const VERSE = /verse|poem|poetry|stanza|linegroup|song/i;

function wantsTranslation(element: XmlElement): boolean {
  return valueOf(element, 'translate')?.toLowerCase() === 'yes';
}

/** The elements that prose does not cross. */
function findBlocks({ root, loose }: Page): Set<XmlElement> {
  const blocks = new Set<XmlElement>();
  function visit(element: XmlElement, kept: boolean): number {
    let breaks = isBreak(element) ? 1 : 0;
    let block = BLOCKS.has(element.local) || loose.has(element) || (kept && wantsTranslation(element));
    const keptWithin = kept || !!reasonToKeep(element);
    for (const child of element.children) {
      if (child.type !== 'element') continue;
      breaks += visit(child, keptWithin);
      block ||= blocks.has(child);
    }
    if (block || breaks > MOST_BREAKS || valueOf(element, 'class') === TRANSLATION_CLASS) blocks.add(element);
    return breaks;
  }
  visit(root, false);
  return blocks;
}

function kindOf(element: XmlElement, around: UnitKind): UnitKind {
  const { local } = element;
  if (isHeading(element) || ['title', 'nav', 'navLabel', 'docTitle'].includes(local)) return 'heading';
  if (local === 'td' || local === 'th') return 'cell';
  if (local === 'caption' || local === 'figcaption') return 'caption';
  return isNote(element) ? 'note' : VERSE.test(purposeOf(element)) ? 'verse' : around;
}

/** The nearest element, from this one outwards, that declares a language. */
export function declarerOf(element: XmlElement | undefined): XmlElement | undefined {
  return closest(element, (each) => languageOf(each) !== undefined);
}

/** Finds every unit below `roots`, in reading order, and lists the text that is left out. */
export function walk(page: Page, roots = [page.root]): { slots: Slot[]; exclusions: Exclusion[] } {
  const blocks = findBlocks(page);
  const slots: Slot[] = [];
  const exclusions: Exclusion[] = [];
  const readings: string[] = [];
  let navigations = 0;

  function exclude(reason: string, text: string): void {
    if (!isBlank(text)) exclusions.push({ reason, text: text.trim() });
  }

  function attributeSlots(element: XmlElement): AttributeSlot[] {
    return wordedAttributes(element).flatMap((attribute): AttributeSlot | [] => {
      const value = templatedValue(page, attribute);
      if (value) {
        const phrase = phraseOf(value.pieces);
        if (!phrase) return [];
        const templated = { phrase, quote: value.quote };
        return { kind: 'attribute', text: phrase.text, element, attribute, templated };
      }
      const text = escapeText(collapse(attribute.value.trim()));
      return { kind: 'attribute', text, element, attribute };
    });
  }

  /** Kept text that lies among words is shown by its placeholder, and needs no listing. */
  function visitInline(
    nodes: readonly XmlNode[],
    amongWords: boolean,
    found: AttributeSlot[],
  ): AttributeSlot[] {
    for (const node of nodes) {
      if (node.type !== 'element') continue;
      const reason = reasonToKeep(node);
      if (reason) exclude(reason, amongWords ? '' : shownText(node));
      else if (RUBY_READINGS.has(node.local)) readings.push(node.local === 'rp' ? '' : textOf(node));
      else {
        if (node.local !== 'ruby' && node.local !== 'rb') found.push(...attributeSlots(node));
        visitInline(node.children, amongWords, found);
      }
    }
    return found;
  }

  function visitLine(line: Line, block: XmlElement, kind: UnitKind): void {
    const passage = passageOf(line.nodes, page.text);
    const mark = findMark(line.nodes, page.text);
    const attributes = visitInline(line.nodes, !!passage, [])
      .map((slot, at) => ({ slot, rank: mark?.order?.[at] ?? at }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ slot }) => slot);
    if (passage) {
      const last =
        line.nodes.findLast((node) => node.type !== 'comment' && !isSpace(node))?.end ?? passage.end;
      const lines = line.nodes.filter(isBreak).length + 1;
      const isVerse = kind === 'paragraph' && lines > 2 && passage.text.length < lines * LINE_OF_VERSE;
      slots.push({
        kind: isVerse ? 'verse' : kind,
        text: passage.text,
        element: passage.wrapper ?? block,
        passage,
        block,
        line,
        attributes,
        mark: mark?.start === last ? mark : { start: last, end: last },
        inContents: navigations > 0,
      });
    }
    for (const slot of attributes) slots.push(slot);
  }

  /** `kept` is the reason why the text around this block stays as it is. */
  function visitBlock(block: XmlElement, around: UnitKind, kept?: string): void {
    const reason = reasonToKeep(block) ?? (wantsTranslation(block) ? undefined : kept);
    if (reason === 'not shown' || RUBY_READINGS.has(block.local)) return;
    if (!reason) slots.push(...attributeSlots(block));
    const kind = kindOf(block, around);
    if (block.local === 'nav') navigations++;
    let run: XmlNode[] = [];
    const flush = () => {
      if (reason) exclude(reason, shownText({ ...block, children: run }));
      else if (!run.every(isSpace)) for (const line of linesOf(run, page.text)) visitLine(line, block, kind);
      run = [];
    };
    for (const child of block.children) {
      if (child.type !== 'element' || !blocks.has(child)) run.push(child);
      else {
        flush();
        visitBlock(child, kind, reason);
      }
    }
    flush();
    if (block.local === 'nav') navigations--;
  }

  for (const root of roots) visitBlock(root, 'paragraph');
  for (const { start, end } of page.templates ?? []) exclude('template tag', page.text.slice(start, end));
  exclude('ruby readings', readings.join(' '));
  return { slots, exclusions };
}
