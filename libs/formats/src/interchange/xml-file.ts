import { BadInput, knownTag } from '#contracts';
import { decode } from '../decode.js';
import type { Source } from '../format.js';
import { decodeXml, parseXml, valueOf, type XmlElement } from '../xml/index.js';

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
const MAX_MEGABYTES = 200;

export function checkSize({ name, bytes }: Source): void {
  if (bytes.length === 0) throw new BadInput(`${name} is empty; check that it was saved in full.`);
  if (bytes.length > MAX_MEGABYTES * 2 ** 20)
    throw new BadInput(`${name} is over the limit of ${MAX_MEGABYTES} MB; split it into smaller files.`);
}

/** The root element, which must be one of `roots`. `kind` names the format in messages. */
export function rootOf(source: Source, kind: string, roots: readonly string[]): XmlElement {
  checkSize(source);
  const text = source.encoding ? decode(source).text : decodeXml(source.name, source.bytes);
  const root = text.trimStart().startsWith('<') ? parseXml(text, source.name) : undefined;
  if (root && roots.includes(root.local.toLowerCase())) return root;
  throw new BadInput(`${source.name} is not ${kind} file; export it again in that format.`);
}

/** The nearest value of an attribute that elements inherit. */
const tags = new Map<string, string | undefined>();

/** `knownTag`, remembered, as a large file names the same few languages again and again. */
export function tagOf(code = ''): string | undefined {
  if (tags.has(code)) return tags.get(code);
  if (tags.size > 1000) tags.clear();
  return tags.set(code, knownTag(code)).get(code);
}

/** Older files say `lang`. */
export function languageOf(element: XmlElement): string | undefined {
  return tagOf(valueOf(element, 'xml:lang') ?? valueOf(element, 'lang'));
}
