import type { Element, ElementContent, Properties } from 'hast';
import { escapeAttribute, escapeXml } from '../xml/index.js';
import { VOID } from './vocabulary.js';

export function element(tagName: string, properties: Properties, children: ElementContent[] = []): Element {
  return { type: 'element', tagName, properties, children };
}

export function text(value: string): ElementContent {
  return { type: 'text', value };
}

export function plainOf(node: ElementContent): string {
  if (node.type !== 'element') return node.type === 'text' ? node.value : '';
  if (node.properties.role === 'doc-noteref') return '';
  return node.tagName === 'br' ? ' ' : node.children.map(plainOf).join('');
}

/** These nodes' elements and all below them, in document order. */
export function elementsOf(nodes: readonly ElementContent[], found: Element[] = []): Element[] {
  for (const node of nodes) {
    if (node.type !== 'element') continue;
    found.push(node);
    elementsOf(node.children, found);
  }
  return found;
}

function printAttribute([name, value]: [string, Properties[string]]): string {
  if (value === undefined || value === null || value === false) return '';
  if (name === 'align') return ` style="text-align:${escapeAttribute(String(value))}"`;
  const printed = value === true ? name : Array.isArray(value) ? value.join(' ') : String(value);
  return ` ${name === 'className' ? 'class' : name}="${escapeAttribute(printed)}"`;
}

/** Markup that is both HTML and XML. */
export function print(nodes: readonly ElementContent[]): string {
  const printed = nodes.map((node) => {
    if (node.type !== 'element') return escapeXml(plainOf(node));
    const opening = node.tagName + Object.entries(node.properties).map(printAttribute).join('');
    return VOID.has(node.tagName) ? `<${opening}/>` : `<${opening}>${print(node.children)}</${node.tagName}>`;
  });
  return printed.join('');
}
