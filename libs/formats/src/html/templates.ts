import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { spansWithin } from '../sorted.js';
import { splice } from '../splice.js';
import { printsValue, type Tag, templatePattern, withoutFalseTags } from '../templates.js';
import type { Piece } from '../text/phrase.js';
import { descendants, type Span, type XmlAttribute, type XmlNode } from '../xml/index.js';
import { type Page, parseHtml, parseXhtml } from './parse.js';
import { CODE, collapse } from './vocabulary.js';

/** Braces on either side of an end tag are a script's, or prose about templates, unless they quote simple markup. */
const INSIDE = String.raw`(?!</(?!(?:a|b|i|em|strong)>))[^]`;
const FRONT_MATTER = String.raw`(?<![^])---\r?\n[^]{0,20000}?^---$`;
const TAG = new RegExp(
  `${FRONT_MATTER}|${templatePattern(INSIDE, '(?!</(?:script|style|code|pre)>)[^]')}`,
  'gm',
);

/** A span's text, cut at the tags in it. */
function cutAtTags({ text, templates = [] }: Page, span: Span, decode: (source: string) => string) {
  const tags = spansWithin(templates, span);
  const cuts = [span.start, ...tags.flatMap(({ start, end }) => [start, end]), span.end];
  return cuts.slice(1).flatMap((end, at) => {
    const start = cuts[at] ?? end;
    const decoded = decode(text.slice(start, end).replace(/\r\n?/g, '\n'));
    return start < end ? { start, end, text: decoded, template: at % 2 === 1 } : [];
  });
}

function hasTags({ templates = [] }: Page, span: Span): boolean {
  return spansWithin(templates, span).length > 0;
}

/** The value of an attribute that holds tags. */
export function templatedValue(page: Page, attribute: XmlAttribute) {
  if (!hasTags(page, attribute)) return undefined;
  const source = page.text.slice(attribute.start, attribute.end);
  const [lead = '', quote = ''] = /^[^=]*=\s*(["']?)/.exec(source) ?? [];
  const value = { start: attribute.start + lead.length, end: attribute.end - quote.length };
  const parts = cutAtTags(page, value, decodeHTMLAttribute);
  const pieces = parts.map(({ start, end, text, template }): Piece<Tag> => {
    if (!template) return { type: 'text', text: collapse(text) };
    return {
      type: 'lone',
      mark: { start, text: page.text.slice(start, end) },
      shown: printsValue(text) ? collapse(text) : '',
    };
  });
  return { pieces, quote: quote || '"', text: parts.map(({ text }) => text).join('') };
}

function withTags(page: Page, node: XmlNode): XmlNode[] {
  if (node.type !== 'text' || !hasTags(page, node)) return [node];
  if (node.cdata) return [{ ...node, text: page.text.slice(node.start + 9, node.end - 3) }];
  return cutAtTags(page, node, decodeHTML).map((part) => ({ ...node, ...part }));
}

/** An HTML or XHTML file. Template tags are hidden from the parser, and then made text nodes of their own. */
export function parsePage(text: string, name: string): Page {
  const parse = /^\s*<\?xml\s/.test(text) || /\.xhtml?$/i.test(name) ? parseXhtml : parseHtml;
  const templates = withoutFalseTags(text, TAG).map(({ 0: tag, index }) => ({
    start: index,
    end: index + tag.length,
  }));
  if (templates.length === 0) return parse(text, name);
  // White space may stand above the doctype, in the head and between rows, but not for a name or a bare value.
  const blanks = templates.map(({ start, end }) => {
    const filler = /[=</]/.test(text.charAt(start - 1)) ? 'x' : ' ';
    return { from: start, to: end, text: filler.repeat(end - start) };
  });
  const page = { ...parse(splice(text, blanks), name), text, templates };
  for (const element of [page.root, ...descendants(page.root)]) {
    element.children = element.children.flatMap((child) => withTags(page, child));
    for (const attribute of element.attributes)
      attribute.value = templatedValue(page, attribute)?.text ?? attribute.value;
  }
  return page;
}

/** A template without a doctype or a root is put into another, which declares the language and the encoding. */
export function isPartial({ root, templates }: Page): boolean {
  if (!templates || root.contentStart > 0) return false;
  const code = descendants(root).filter(({ local }) => CODE.has(local));
  return new Set(code.flatMap((element) => spansWithin(templates, element))).size < templates.length;
}

/** Keeps the braces of escaped text from starting a tag or joining one. */
export function escapeBraces(escaped: string): string {
  return escaped.replace(/\{(?=[{%#]|$)/g, '&#123;').replace(/^\}/, '&#125;');
}
