import { type DefaultTreeAdapterMap, defaultTreeAdapter, parse, type Token, type TreeAdapter } from 'parse5';
import { MalformedXml, MAX_DEPTH, parseXml, refuseDenseMarkup, tooDeep } from '../xml/index.js';
import type { Span, XmlAttribute, XmlElement, XmlNode } from '../xml/index.js';
import { RUBY_READINGS, VOID } from './vocabulary.js';

type Element = DefaultTreeAdapterMap['element'];

/** A file of markup, parsed. */
export interface Page {
  text: string;
  root: XmlElement;
  /** False where it was read by HTML's forgiving rules. */
  wellFormed: boolean;
  /** Elements whose tags are implied or misnested, so that they cannot move with their words. */
  loose: Set<XmlElement>;
  /** The tags of a template engine, where it has any. */
  templates?: Span[];
}

/** Joins neighbouring text only where it also neighbours in the source, and stops at extreme nesting. */
function adapterFor(name: string): TreeAdapter<DefaultTreeAdapterMap> {
  const base = defaultTreeAdapter;
  let depth = 0;
  return {
    ...base,
    onItemPush() {
      if (++depth > MAX_DEPTH) throw tooDeep(name);
    },
    onItemPop: () => void depth--,
    insertText: (parent, text) => base.appendChild(parent, base.createTextNode(text)),
    insertTextBefore: (parent, text, next) => base.insertBefore(parent, base.createTextNode(text), next),
    setNodeSourceCodeLocation(node, location) {
      base.setNodeSourceCodeLocation(node, location);
      if (!base.isTextNode(node) || !location) return;
      const siblings = node.parentNode?.childNodes ?? [];
      const index = siblings.lastIndexOf(node);
      const previous = siblings[index - 1];
      if (!previous || !base.isTextNode(previous)) return;
      if (previous.sourceCodeLocation?.endOffset !== location.startOffset) return;
      previous.value += node.value;
      previous.sourceCodeLocation.endOffset = location.endOffset;
      siblings.splice(index, 1);
    },
  };
}

function attributesOf({ attrs }: Element, places: Record<string, Token.Location> = {}): XmlAttribute[] {
  return attrs.flatMap(({ prefix, name: local, namespace: uri = '', value }) => {
    const name = prefix ? `${prefix}:${local}` : local;
    const place = places[name.toLowerCase()];
    if (!place) return [];
    // A value may lack quotes, so attributes of HTML are only ever replaced whole.
    const { startOffset: start, endOffset: end } = place;
    return { name, local, uri, value, start, end, valueStart: start, valueEnd: end };
  });
}

/** The parts of a ruby need no end tags, as their tags are never copied into a translation. */
function mayStayOpen({ local, parent }: XmlElement): boolean {
  return parent?.local === 'ruby' && (local === 'rb' || RUBY_READINGS.has(local));
}

function toPage(html: Element, text: string, top: number): Page {
  const loose = new Set<XmlElement>();
  const tagsUsed = new Set<number>();

  /** Accounts for source that the parser ignored or moved elsewhere. */
  function bridge(parent: XmlElement, end: number): void {
    const start = parent.children.at(-1)?.end ?? parent.contentStart;
    if (start === end) return;
    if (
      start < end &&
      /^(?:<\/\w+>)+$/.test(text.slice(start, Math.min(end, start + 200))) &&
      end - start < 200
    ) {
      parent.children.push({ type: 'comment', start, end });
      return;
    }
    const barrier = { ...parent, local: '', attributes: [], children: [], parent, start, end };
    loose.add(barrier);
    parent.children.push(barrier);
  }

  function convert(node: Element, parent: XmlElement | undefined, at: number): XmlElement {
    const place = node.sourceCodeLocation;
    // The parser reopens a formatting element that was left open, with the first one's place.
    const opening = place?.startTag && !tagsUsed.has(place.startOffset) ? place.startTag : undefined;
    if (opening) tagsUsed.add(opening.startOffset);
    const contentStart = opening?.endOffset ?? at;
    const element: XmlElement = {
      type: 'element',
      name: node.tagName,
      local: node.tagName,
      uri: node.namespaceURI,
      attributes: opening ? attributesOf(node, place?.attrs) : [],
      children: [],
      parent,
      start: opening?.startOffset ?? at,
      contentStart,
      contentEnd: contentStart,
      end: contentStart,
    };
    for (const child of node.childNodes) {
      const { startOffset: start = 0, endOffset: end = 0 } = child.sourceCodeLocation ?? {};
      const converted: XmlNode = defaultTreeAdapter.isElementNode(child)
        ? convert(child, element, element.end)
        : defaultTreeAdapter.isTextNode(child)
          ? { type: 'text', text: child.value, cdata: false, start, end }
          : { type: 'comment', start, end };
      bridge(element, converted.start);
      element.children.push(converted);
      element.contentEnd = element.end = converted.end;
    }
    const selfClosed = !node.namespaceURI.endsWith('xhtml') && text.startsWith('/>', contentStart - 2);
    if (opening && place?.endTag) {
      bridge(element, place.endTag.startOffset);
      element.contentEnd = place.endTag.startOffset;
      element.end = place.endTag.endOffset;
    } else if (!opening || !(VOID.has(node.tagName) || selfClosed || mayStayOpen(element)))
      loose.add(element);
    return element;
  }

  return { text, root: convert(html, undefined, top), wellFormed: false, loose };
}

/** `parsed` is the text as the parser should see it, of the same length. */
export function parseHtml(text: string, name: string, parsed = text): Page {
  refuseDenseMarkup(text, name);
  const treeAdapter = adapterFor(name);
  const { childNodes } = parse(parsed, {
    sourceCodeLocationInfo: true,
    scriptingEnabled: false,
    treeAdapter,
  });
  const top = childNodes.find((node) => treeAdapter.isDocumentTypeNode(node))?.sourceCodeLocation?.endOffset;
  return toPage(childNodes.find((node) => treeAdapter.isElementNode(node)) as Element, text, top ?? 0);
}

export function parseStrictly(text: string, name: string): Page {
  return { text, root: parseXml(text, name), wellFormed: true, loose: new Set() };
}

/** To HTML these tags stay open, and `<title/>` would swallow the whole page. */
const SELF_CLOSED =
  /<(?:title|script|style|textarea|iframe|a|span)(?:\s[^<>]*|(?:\s+[\w:-]+="[^"]{0,999}"){1,16}\s*)?\/>/gi;

/** XHTML as XML, or as HTML where it is not well-formed. */
export function parseXhtml(text: string, name: string): Page {
  try {
    return parseStrictly(text, name);
  } catch (error) {
    if (!(error instanceof MalformedXml)) throw error;
    const asComment = (tag: string) => `${'<!'.padEnd(tag.length - 1)}>`;
    return parseHtml(text, name, text.replace(SELF_CLOSED, asComment));
  }
}
