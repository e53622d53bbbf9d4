import { BadInput, messageOf } from '#contracts';
import { SaxesParser } from 'saxes';
import { entityTable } from './entities.js';
import type { XmlAttribute, XmlElement } from './tree.js';

/** Low enough that code may recurse over a tree. */
export const MAX_DEPTH = 512;

export class MalformedXml extends BadInput {}

export function tooDeep(name: string): BadInput {
  return new BadInput(
    `${name} has extreme nesting (over ${MAX_DEPTH} levels); save it again with simpler markup.`,
  );
}

/** A small archive can hold more tags than memory can. */
const MAX_TAGS = 8_000_000;

export function refuseDenseMarkup(text: string, name: string): void {
  if (text.length <= MAX_TAGS) return;
  let tags = 0;
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1))
    if (++tags > MAX_TAGS)
      throw new BadInput(`${name} has over ${MAX_TAGS / 1e6} million tags; split it into smaller files.`);
}

/** The root element, with the place of every node in `text`. `name` is for messages. */
export function parseXml(text: string, name: string): XmlElement {
  refuseDenseMarkup(text, name);
  // Files often use a prefix that they never declare, which loses nothing.
  const parser = new SaxesParser({ xmlns: true, resolvePrefix: (prefix: string) => prefix || undefined });
  parser.ENTITIES = entityTable(name);
  // saxes wants the declaration at the very start; people leave blank lines above it.
  const skipped = Math.max(0, text.search(/\S/));
  const position = () => skipped + parser.position;
  let root: XmlElement | undefined;
  let open: XmlElement | undefined;
  let depth = 0;
  let attributeEnds: number[] = [];
  let cursor = 0;

  /** Comments and instructions are whatever lies between the nodes that the parser reports. */
  function passComments(): void {
    while (open) {
      const closer = text.startsWith('<!--', cursor) ? '-->' : text.startsWith('<?', cursor) ? '?>' : '';
      if (!closer) return;
      const start = cursor;
      cursor = text.indexOf(closer, start + closer.length + (closer === '-->' ? 1 : 0)) + closer.length;
      open.children.push({ type: 'comment', start, end: cursor });
    }
  }

  function addText(content: string, cdata: boolean): void {
    if (!open) return;
    passComments();
    const start = cursor;
    cursor = cdata ? position() : position() - 1;
    open.children.push({ type: 'text', text: content, cdata, start, end: cursor });
  }

  parser.on('doctype', (doctype) => (parser.ENTITIES = entityTable(name, doctype)));
  parser.on('text', (content) => addText(content, false));
  parser.on('cdata', (content) => addText(content, true));
  parser.on('attribute', () => attributeEnds.push(position()));
  parser.on('opentag', (tag) => {
    if (++depth > MAX_DEPTH) throw tooDeep(name);
    passComments();
    cursor = position();
    const attributes = Object.values(tag.attributes).map(({ name, local, uri, value }, i): XmlAttribute => {
      const end = attributeEnds[i] ?? cursor;
      const valueStart = text.lastIndexOf(text.charAt(end - 1), end - 2) + 1;
      const start = text.lastIndexOf(name, valueStart - 1 - name.length);
      return { name, local, uri, value, start, end, valueStart, valueEnd: end - 1 };
    });
    attributeEnds = [];
    const element: XmlElement = {
      type: 'element',
      name: tag.name,
      local: tag.local,
      uri: tag.uri,
      attributes,
      children: [],
      parent: open,
      start: text.lastIndexOf('<', cursor - 1),
      contentStart: cursor,
      contentEnd: cursor,
      end: cursor,
    };
    open?.children.push(element);
    open = element;
    root ??= element;
  });
  parser.on('closetag', (tag) => {
    if (!open) return;
    if (!tag.isSelfClosing) {
      passComments();
      open.contentEnd = cursor;
      open.end = cursor = position();
    }
    open = open.parent;
    depth--;
  });

  const malformed = (cause: string) => {
    const line = parser.line + text.slice(0, skipped).split('\n').length - 1;
    return new MalformedXml(
      `${name} is not well-formed XML (line ${line}: ${cause}); repair it or save it again.`,
    );
  };
  try {
    parser.write(text.slice(skipped)).close();
  } catch (error) {
    throw error instanceof BadInput ? error : malformed(messageOf(error).replace(/^\d+:\d+: |\.$/g, ''));
  }
  if (!root) throw malformed('no root element');
  return root;
}
