import { escapeAttribute, escapeXml, textOf, valueOf, type XmlElement } from '../xml/index.js';

export const WORD_NAMESPACE = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
const STRICT_NAMESPACE = 'http://purl.oclc.org/ooxml/wordprocessingml/main';

export function isWord({ uri, local }: XmlElement, name = local): boolean {
  return local === name && (uri === WORD_NAMESPACE || uri === STRICT_NAMESPACE);
}

/** The element at the end of a path of local names. */
export function at(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  let found = element;
  for (const local of path)
    found = found?.children.find(
      (node): node is XmlElement => node.type === 'element' && node.local === local,
    );
  return found;
}

/** An attribute in the element's own namespace. */
export function wordValue(element: XmlElement | undefined, name = 'val'): string | undefined {
  return element && valueOf(element, name, element.uri);
}

/** Whether a switch such as `<w:b/>` is on, or undefined if it is absent. */
export function isOn(element: XmlElement | undefined): boolean | undefined {
  return element && !['0', 'false', 'off', 'none'].includes(wordValue(element) ?? '');
}

export function relationshipIds({ attributes }: XmlElement): string[] {
  return attributes
    .filter(({ uri, value }) => value && uri.endsWith('/relationships'))
    .map(({ value }) => value);
}

const CHARACTERS: Record<string, string> = {
  tab: '\t',
  ptab: '\t',
  br: '\n',
  cr: '\n',
  noBreakHyphen: '\u2011',
};

/** The characters that a child of a run stands for. */
export function charactersOf(element: XmlElement): string {
  if (element.local === 't') return textOf(element).replace(/[\r\n]/g, ' ');
  return Object.hasOwn(CHARACTERS, element.local) ? (CHARACTERS[element.local] ?? '') : '';
}

/** Prints an element of Word's namespace. */
export type Tag = (
  name: string,
  attributes?: Record<string, string | number | undefined>,
  content?: string,
) => string;

/** Without a prefix that the part declares, each element declares its own. */
export function tagWith(declared: string | undefined, uri = WORD_NAMESPACE): Tag {
  const prefix = declared ?? 'w';
  return (name, attributes = {}, content = '') => {
    let start = `<${prefix}:${name}${declared ? '' : ` xmlns:w="${uri}"`}`;
    for (const [key, value] of Object.entries(attributes))
      if (value !== undefined)
        start += ` ${key.includes(':') ? key : `${prefix}:${key}`}="${escapeAttribute(`${value}`)}"`;
    return content ? `${start}>${content}</${prefix}:${name}>` : `${start}/>`;
  };
}

export function tagFor(root: XmlElement): Tag {
  const declaration = root.attributes.find(
    ({ name, value }) => name.startsWith('xmlns:') && value === root.uri,
  );
  return tagWith(declaration?.local, root.uri);
}

/** The children of a run that show this text. */
export function runContent(tag: Tag, text: string): string {
  const elements: Record<string, string> = { '\t': 'tab', '\n': 'br', '\u2011': 'noBreakHyphen' };
  return text
    .split(/([\t\n\u2011])/)
    .map((piece, index) => {
      if (index % 2) return tag(elements[piece] ?? '');
      return piece && tag('t', { 'xml:space': 'preserve' }, escapeXml(piece));
    })
    .join('');
}
