/** Offsets count UTF-16 units of the parsed text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface XmlAttribute extends Span {
  /** As written, with its prefix. */
  name: string;
  local: string;
  /** Empty without a prefix. */
  uri: string;
  value: string;
  /** Inside the quotes. */
  valueStart: number;
  valueEnd: number;
}

export interface XmlElement extends Span {
  type: 'element';
  /** As written, with its prefix. */
  name: string;
  local: string;
  uri: string;
  attributes: XmlAttribute[];
  children: XmlNode[];
  parent: XmlElement | undefined;
  /** Between the tags. Both equal `end` in an element written as `<a/>`. */
  contentStart: number;
  contentEnd: number;
}

interface XmlText extends Span {
  type: 'text';
  /** With entities resolved and line ends as `\n`. */
  text: string;
  /** The span of a CDATA section includes its brackets. */
  cdata: boolean;
  /** A tag of a template engine, which is no prose. */
  template?: boolean;
}

/** A comment or a processing instruction. */
interface XmlComment extends Span {
  type: 'comment';
}

export type XmlNode = XmlElement | XmlText | XmlComment;

/** Finds an attribute by its name as written or, given a namespace, by its local name. */
export function attributeOf(element: XmlElement, name: string, uri?: string): XmlAttribute | undefined {
  return element.attributes.find((each) =>
    uri === undefined ? each.name === name : each.local === name && each.uri === uri,
  );
}

export function valueOf(element: XmlElement, name: string, uri?: string): string | undefined {
  return attributeOf(element, name, uri)?.value;
}

/** The nearest element, from this one outwards, that passes a test. */
export function closest(
  from: XmlElement | undefined,
  wanted: (element: XmlElement) => boolean,
): XmlElement | undefined {
  let element = from;
  while (element && !wanted(element)) element = element.parent;
  return element;
}

/** An attribute's value on this element, or on the nearest around it that has one. */
export function inherited(element: XmlElement | undefined, name: string): string | undefined {
  return element && (valueOf(element, name) ?? inherited(element.parent, name));
}

export function childElements(element: XmlElement, local?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child.type === 'element' && (!local || child.local === local),
  );
}

/** The elements below this one, in document order. */
export function descendants(element: XmlElement, local?: string): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = ({ children }: XmlElement) => {
    for (const child of children) {
      if (child.type !== 'element') continue;
      if (!local || child.local === local) found.push(child);
      visit(child);
    }
  };
  visit(element);
  return found;
}

export function textOf(node: XmlNode): string {
  if (node.type === 'element') return node.children.map(textOf).join('');
  return node.type === 'text' ? node.text : '';
}
