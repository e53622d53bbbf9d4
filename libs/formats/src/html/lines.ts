import type { XmlNode } from '../xml/index.js';
import { findMark } from './marks.js';
import { isBlank, shownText } from './vocabulary.js';

/** Lines that hold more characters than this in all are translated one by one. */
export const LONG_STANZA = 1200;

export function isBreak(node: XmlNode | undefined): boolean {
  return node?.type === 'element' && node.local === 'br';
}

export function isSpace(node: XmlNode): boolean {
  return node.type === 'text' && isBlank(node.text);
}

/** Two breaks in a row are a blank line, which parts paragraphs. */
function stanzasOf(run: readonly XmlNode[]): XmlNode[][] {
  const stanzas: XmlNode[][] = [[]];
  let lastBreak = -1;
  for (const node of run) {
    const stanza = stanzas.at(-1) ?? [];
    if (isBreak(node) && lastBreak >= 0) {
      stanza.length = Math.min(stanza.length, lastBreak);
      if (stanza.length > 0) stanzas.push([]);
      lastBreak = 0;
      continue;
    }
    if (!isSpace(node)) lastBreak = isBreak(node) ? stanza.length : -1;
    stanza.push(node);
  }
  return stanzas;
}

export function lengthOf(nodes: readonly XmlNode[]): number {
  const texts = nodes.map((node) =>
    node.type === 'element' ? shownText(node) : node.type === 'text' ? node.text : '',
  );
  return texts.join('').replace(/\s+/g, '').length;
}

export interface Line {
  nodes: XmlNode[];
  /** Whether it was cut from a long stanza. */
  apart: boolean;
}

/** Cuts a run of inline nodes into those of each unit. */
export function linesOf(run: XmlNode[], source: string): Line[] {
  if (!run.some(isBreak)) return [{ nodes: run, apart: false }];
  return stanzasOf(run).flatMap((stanza): Line[] => {
    const marked = findMark(stanza, source)?.lines;
    const apart = marked ? marked === 'apart' : stanza.some(isBreak) && lengthOf(stanza) > LONG_STANZA;
    if (!apart) return [{ nodes: stanza, apart }];
    const lines: Line[] = [{ nodes: [], apart }];
    for (const node of stanza) {
      if (isBreak(node)) lines.push({ nodes: [], apart });
      else lines.at(-1)?.nodes.push(node);
    }
    return lines;
  });
}
