import { descendants, inherited, textOf, valueOf, type XmlElement, type XmlNode } from '../xml/index.js';
import type { Emphasis, Token } from './dialect.js';
import { rubyPart } from './tokens.js';

const PLAIN: Emphasis = { italic: false, bold: false, underline: false };
const EMPHASIS_ATTRIBUTES = new Map<string, [keyof Emphasis, RegExp]>([
  ['fontStyle', ['italic', /italic|oblique/]],
  ['fontWeight', ['bold', /bold/]],
  ['textDecoration', ['underline', /\bunderline/]],
]);

/** By the local names of the attributes. */
type Style = Record<string, string | undefined>;
export type StyleOf = (element: XmlElement) => Style;

/** Gives what an element has from its named styles and its own attributes. */
export function styleResolver(root: XmlElement): StyleOf {
  const named = new Map<string | undefined, Style>();
  function own(element: XmlElement): Style {
    const style: Style = {};
    for (const id of valueOf(element, 'style')?.split(/\s+/) ?? []) Object.assign(style, named.get(id));
    for (const { local, value } of element.attributes)
      if (local !== 'id' && local !== 'style') style[local] = value;
    return style;
  }
  // Twice, since a style may build on one that is defined after it.
  const styles = descendants(root, 'style');
  for (const style of [...styles, ...styles]) named.set(valueOf(style, 'xml:id'), own(style));
  return own;
}

/** The emphasis that an element has, of its own or from its ancestors. */
export function emphasisOf(element: XmlElement | undefined, styleOf: StyleOf): Emphasis {
  if (!element) return PLAIN;
  const [emphasis, style] = [{ ...emphasisOf(element.parent, styleOf) }, styleOf(element)];
  for (const [name, [kind, on]] of EMPHASIS_ATTRIBUTES)
    if (style[name] !== undefined) emphasis[kind] = on.test(style[name]);
  return emphasis;
}

/** Values of `tts:ruby`. White space between the spans of a container is not shown. */
const RUBY_CONTAINERS = new Set(['container', 'baseContainer']);
const RUBY_ANNOTATIONS = new Set(['text', 'textContainer', 'delimiter']);

/** Whether a ruby's spans say nothing of when, where or how its base text is shown, and so can go with its readings. */
function isPlain(ruby: XmlElement, styleOf: StyleOf): boolean {
  return [ruby, ...descendants(ruby)]
    .map(styleOf)
    .every(
      (style) =>
        RUBY_ANNOTATIONS.has(style.ruby ?? '') || Object.keys(style).every((name) => name.startsWith('ruby')),
    );
}

export function paragraphTokens(paragraph: XmlElement, text: string, styleOf: StyleOf): Token[] {
  const tokens: Token[] = [];
  let afterSpace = true;
  const markup = (from: number, to: number) => {
    const raw = text.slice(from, to);
    return { raw, copy: raw.replace(/\sxml:id\s*=\s*(?:"[^"]*"|'[^']*')/g, '') };
  };
  function add(node: XmlNode, parent: XmlElement, inPlainRuby = false): void {
    const kind = node.type === 'element' && node.uri === paragraph.uri ? node.local : undefined;
    const role = (node.type === 'element' && kind === 'span' && styleOf(node).ruby) || '';
    const isGap =
      node.type === 'text' && !node.text.trim() && RUBY_CONTAINERS.has(styleOf(parent).ruby ?? '');
    if (isGap || RUBY_ANNOTATIONS.has(role)) {
      tokens.push(rubyPart(text.slice(node.start, node.end), role === 'delimiter' ? '' : textOf(node)));
    } else if (node.type === 'text') {
      const preserved = inherited(parent, 'xml:space') === 'preserve';
      const collapsed = node.text.replace(/[ \t\n]+/g, ' ');
      const shown = preserved ? node.text : afterSpace ? collapsed.replace(/^ /, '') : collapsed;
      if (shown) afterSpace = shown.endsWith(' ');
      tokens.push({ type: 'text', raw: text.slice(node.start, node.end), text: shown });
    } else if (kind === 'br') {
      tokens.push({ type: 'text', raw: text.slice(node.start, node.end), text: '\n' });
    } else if (kind === 'span' && node.type === 'element' && node.children.length > 0) {
      const goes = role === 'container' ? isPlain(node, styleOf) : inPlainRuby && role.startsWith('base');
      const tag = (type: 'open' | 'close', from: number, to: number, styled: XmlElement): Token =>
        goes
          ? rubyPart(text.slice(from, to))
          : { type, ...markup(from, to), emphasis: emphasisOf(styled, styleOf) };
      tokens.push(tag('open', node.start, node.contentStart, node));
      for (const child of node.children) add(child, node, goes);
      tokens.push(tag('close', node.contentEnd, node.end, parent));
    } else tokens.push({ type: 'lone', ...markup(node.start, node.end) });
  }
  for (const child of paragraph.children) add(child, paragraph);
  return tokens;
}

/** All the text in an element that is not metadata, foreign or a ruby's annotation. */
export function shownText(node: XmlNode, namespace: string, styleOf: StyleOf): string {
  if (node.type !== 'element') return node.type === 'text' ? node.text : '';
  if (node.uri !== namespace || ['head', 'metadata'].includes(node.local)) return '';
  if (node.local === 'span' && RUBY_ANNOTATIONS.has(styleOf(node).ruby ?? '')) return '';
  const content = node.children.map((child) => shownText(child, namespace, styleOf)).join('');
  return node.local === 'span' ? content : `${content}\n`;
}
