import { printsValue } from '../templates.js';
import { descendants, type Span, type XmlElement, type XmlNode } from '../xml/index.js';
import { collapse, isBlank, isNoteMarker, reasonToKeep, RUBY_READINGS, shownText } from './vocabulary.js';

interface Placed extends Span {
  /** Part of a ruby, whose span it has, and which is replaced whole or not at all. */
  inRuby?: boolean;
}

export interface Words extends Placed {
  type: 'words';
  text: string;
}

/** Markup with nothing to translate inside. */
export interface Lone extends Placed {
  type: 'lone';
  node: XmlNode;
  shown: string;
  /** Stands for an element that is dropped, of which only the id remains. */
  anchorOnly?: boolean;
}

export interface Pair extends Placed {
  type: 'pair';
  node: XmlElement;
  items: Item[];
}

/** Inline content as a translator needs it. */
export type Item = Words | Lone | Pair;

export function hasWords(item: Item): boolean {
  return item.type === 'pair' ? item.items.some(hasWords) : item.type === 'words' && !isBlank(item.text);
}

function isEmpty(item: Item): boolean {
  return item.type === 'lone'
    ? isBlank(item.shown)
    : item.type === 'pair'
      ? item.items.every(isEmpty)
      : isBlank(item.text);
}

/** Readings belong to the source's words, so they go with them; only the base text is translated. */
function rubyBase(element: XmlElement, markersAlone: boolean): Item[] {
  const isReading = RUBY_READINGS.has(element.local);
  const anchors = [element, ...(isReading ? descendants(element) : [])]
    .filter(({ attributes }) => attributes.some(({ name }) => name === 'id'))
    .map((node): Item => ({ type: 'lone', node, shown: '', anchorOnly: true, start: 0, end: 0 }));
  const items = anchors.concat(isReading ? [] : itemsOf(element.children, markersAlone));
  return items.map((item) => ({ ...item, start: element.start, end: element.end, inRuby: true }));
}

/** With `markersAlone`, a note's marker is one placeholder and not text to translate. */
export function itemsOf(nodes: readonly XmlNode[], markersAlone: boolean): Item[] {
  return nodes.flatMap((node): Item | Item[] => {
    const { start, end } = node;
    if (node.type === 'text' && node.template)
      return { type: 'lone', node, shown: printsValue(node.text) ? collapse(node.text) : '', start, end };
    if (node.type === 'text') return { type: 'words', text: node.text, start, end };
    if (node.type === 'comment') return { type: 'lone', node, shown: '', start, end };
    if (!reasonToKeep(node) && !(markersAlone && isNoteMarker(node))) {
      if (node.local === 'ruby' || node.local === 'rb' || RUBY_READINGS.has(node.local))
        return rubyBase(node, markersAlone);
      const items = itemsOf(node.children, markersAlone);
      const onlySpace = items.length > 0 && items.every(({ type }) => type === 'words');
      if (onlySpace || items.some(hasWords)) return { type: 'pair', node, items, start, end };
    }
    return { type: 'lone', node, shown: node.local === 'br' ? '\n' : collapse(shownText(node)), start, end };
  });
}

/** Leaves in the skeleton what is empty at either end, and any markup that wraps all the rest. */
export function core(items: Item[]): { items: Item[]; wrapper?: XmlElement } {
  let wrapper: XmlElement | undefined;
  for (;;) {
    const counts = (item: Item) => item.inRuby || !isEmpty(item);
    items = items.slice(items.findIndex(counts), items.findLastIndex(counts) + 1);
    const [only] = items;
    if (items.length > 1 || only?.type !== 'pair' || only.inRuby) return { items, wrapper };
    wrapper = only.node;
    items = only.items;
  }
}
