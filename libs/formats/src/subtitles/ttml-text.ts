import { descendants, inherited, valueOf, type XmlElement, type XmlNode } from '../xml/index.js';
import type { Emphasis, Token } from './dialect.js';

const PLAIN: Emphasis = { italic: false, bold: false, underline: false };
const EMPHASIS_ATTRIBUTES = new Map<string, [keyof Emphasis, RegExp]>([
  ['fontStyle', ['italic', /italic|oblique/]],
  ['fontWeight', ['bold', /bold/]],
  ['textDecoration', ['underline', /\bunderline/]],
]);

/** An attribute of the element, or of the nearest one around it that has it. */
/** Gives the emphasis that an element has from its ancestors, its named styles and its own attributes. */
export function emphasisResolver(root: XmlElement): (element: XmlElement | undefined) => Emphasis {
  const named = new Map<string | undefined, Emphasis>();
  function own(element: XmlElement): Emphasis {
    const emphasis: Emphasis = {};
    for (const id of valueOf(element, 'style')?.split(/\s+/) ?? []) Object.assign(emphasis, named.get(id));
    for (const { local, value } of element.attributes) {
      const [kind, on] = EMPHASIS_ATTRIBUTES.get(local) ?? [];
      if (kind) emphasis[kind] = on?.test(value);
    }
    return emphasis;
  }
  // Twice, since a style may build on one that is defined after it.
  const styles = descendants(root, 'style');
  for (const style of [...styles, ...styles]) named.set(valueOf(style, 'xml:id'), own(style));
  const resolve = (element: XmlElement | undefined): Emphasis =>
    element ? { ...resolve(element.parent), ...own(element) } : PLAIN;
  return resolve;
}

export function paragraphTokens(
  paragraph: XmlElement,
  text: string,
  emphasisOf: (element: XmlElement) => Emphasis,
): Token[] {
  const tokens: Token[] = [];
  let afterSpace = true;
  const markup = (from: number, to: number) => {
    const raw = text.slice(from, to);
    return { raw, copy: raw.replace(/\sxml:id\s*=\s*(?:"[^"]*"|'[^']*')/g, '') };
  };
  function add(node: XmlNode, parent: XmlElement): void {
    const kind = node.type === 'element' && node.uri === paragraph.uri ? node.local : undefined;
    if (node.type === 'text') {
      const preserved = inherited(parent, 'xml:space') === 'preserve';
      const collapsed = node.text.replace(/[ \t\n]+/g, ' ');
      const shown = preserved ? node.text : afterSpace ? collapsed.replace(/^ /, '') : collapsed;
      if (shown) afterSpace = shown.endsWith(' ');
      tokens.push({ type: 'text', raw: text.slice(node.start, node.end), text: shown });
    } else if (kind === 'br') {
      tokens.push({ type: 'text', raw: text.slice(node.start, node.end), text: '\n' });
    } else if (kind === 'span' && node.type === 'element' && node.children.length > 0) {
      tokens.push({ type: 'open', ...markup(node.start, node.contentStart), emphasis: emphasisOf(node) });
      for (const child of node.children) add(child, node);
      tokens.push({ type: 'close', ...markup(node.contentEnd, node.end), emphasis: emphasisOf(parent) });
    } else tokens.push({ type: 'lone', ...markup(node.start, node.end) });
  }
  for (const child of paragraph.children) add(child, paragraph);
  return tokens;
}

/** All the text in an element that is neither metadata nor foreign. */
export function shownText(node: XmlNode, namespace: string): string {
  if (node.type !== 'element') return node.type === 'text' ? node.text : '';
  if (node.uri !== namespace || ['head', 'metadata'].includes(node.local)) return '';
  const content = node.children.map((child) => shownText(child, namespace)).join('');
  return node.local === 'span' ? content : `${content}\n`;
}
