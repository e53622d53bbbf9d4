import { valueOf, type XmlNode } from '../xml/index.js';
import { BLOCKS, reasonToKeep, RUBY_READINGS, UNSEEN } from './vocabulary.js';

/** Every text node and picture description, gathered with no regard to units. */
export function visibleText(root: XmlNode): string {
  const descriptions: string[] = [];
  function textIn(node: XmlNode, kept: boolean): string {
    if (node.type !== 'element') return node.type === 'text' ? node.text : '';
    if (UNSEEN.has(node.local) || RUBY_READINGS.has(node.local)) return '';
    const keptWithin = kept || !!reasonToKeep(node);
    const alt = valueOf(node, 'alt');
    if (alt && !keptWithin) descriptions.push(alt);
    const text = node.children.map((child) => textIn(child, keptWithin)).join('');
    return BLOCKS.has(node.local) || node.local === 'br' ? `\n${text}\n` : text;
  }
  return `${textIn(root, false)}\n${descriptions.join('\n')}`;
}
