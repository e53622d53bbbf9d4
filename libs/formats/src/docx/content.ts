import type { Span, XmlElement } from '../xml/index.js';

/** Source to copy. A child of a run gets a run of its own; a bare span is half of an element. */
export type Markup = (XmlElement | Span)[];

export interface Words {
  type: 'words';
  text: string;
  run: XmlElement;
  /** Equal for runs that look alike, where the run is not one of Word's own. */
  look?: string;
  markup: Markup;
}

export interface Lone {
  type: 'lone';
  shown: string;
  markup: Markup;
  /** What stands for it in the translation of a bilingual file, which must repeat no id, note or figure. */
  echo: Markup;
  /** Set where it is a single element. */
  element?: XmlElement;
}

/** A link, a field's result, an insertion, a content control or a bookmarked range. */
export interface Group {
  type: 'group';
  open: Markup;
  close: Markup;
  children: Content[];
  link?: { relationship?: string; url?: string; anchor?: string };
}

export type Content = Words | Lone | Group;

export function markupOf(content: Content): Markup {
  return content.type === 'group'
    ? content.open.concat(content.children.flatMap(markupOf), content.close)
    : content.markup;
}

function echoOf(content: Content): Markup {
  if (content.type === 'group') return content.children.flatMap(echoOf);
  return content.type === 'lone' ? content.echo : content.markup;
}

export function shownBy(content: Content): string {
  if (content.type === 'group') return content.children.map(shownBy).join('');
  return content.type === 'lone' ? content.shown : content.text;
}

export function elementOf(content: Content | undefined): XmlElement | undefined {
  return content?.type === 'lone' ? content.element : undefined;
}

export function asLone(contents: Content[]): Lone {
  return {
    type: 'lone',
    shown: contents.map(shownBy).join(''),
    markup: contents.flatMap(markupOf),
    echo: contents.flatMap(echoOf),
  };
}
