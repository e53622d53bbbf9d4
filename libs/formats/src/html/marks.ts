import type { Span, XmlNode } from '../xml/index.js';

/**
 * A written file must read back as the same units. Where a translation's length or word order would change
 * that, a comment at the end of its line tells the reader how the source was read.
 */
export interface Mark {
  /** Whether the lines around it are units of their own, whatever their length. */
  lines?: 'apart' | 'together';
  /** The place in the source of each of the line's translated attributes. */
  order?: number[];
}

const MARK = /^<!--dragoman(?: (apart|together))?((?: \d+)*)-->$/;

/** Keeps two line breaks from reading as the blank line between two units. */
export const BREAK_GUARD = '<!---->';

export function printMark({ lines, order = [] }: Mark): string {
  const words = [lines, order.join(' ')].filter(Boolean);
  return words.length > 0 ? `<!--dragoman ${words.join(' ')}-->` : '';
}

export function findMark(nodes: readonly XmlNode[], source: string): (Mark & Span) | undefined {
  for (const { type, start, end } of nodes) {
    const match = type === 'comment' && MARK.exec(source.slice(start, end));
    if (match)
      return { start, end, lines: match[1] as Mark['lines'], order: match[2]?.match(/\d+/g)?.map(Number) };
  }
  return undefined;
}
