import type { Edit } from '../splice.js';
import { escapeAttribute } from './escape.js';
import { attributeOf, type XmlElement } from './tree.js';

/** The edit that gives an attribute this value, adding it after the others if it is absent. */
export function setAttribute(element: XmlElement, name: string, value: string): Edit {
  const text = `${name}="${escapeAttribute(value)}"`;
  const present = attributeOf(element, name);
  if (present) return { from: present.start, to: present.end, text };
  const at = element.attributes.at(-1)?.end ?? element.start + 1 + element.name.length;
  return { from: at, to: at, text: ` ${text}` };
}
