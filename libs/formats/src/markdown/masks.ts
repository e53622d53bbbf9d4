import { templatePattern } from '../templates.js';
import type { Span } from '../xml/tree.js';

/** Syntax of site generators and editors, which Markdown's parser would take for prose or cut apart. */
export interface Mask extends Span {
  /** A marker has its meaning only at the start of a line. */
  role: 'template' | 'math' | 'marker';
}

const IN_PARAGRAPH = String.raw`(?:[^\n\x60]|\n(?![ \t>]*\r?\n))`;
const TEMPLATE = [templatePattern(IN_PARAGRAPH), String.raw`\{(?::|[#.][A-Za-z_])[^\n\x60{}]{0,200}\}`];
const MATH = [
  String.raw`(?<!\\)\$\$${IN_PARAGRAPH}{0,1000}?\$\$`,
  String.raw`(?<![\w\\$/=])\$(?![\s\d])[^\n\x60$|]{1,200}(?<![\s\\])\$(?!\w)`,
];
const MARKER = String.raw`(?=[:![])(?<=^[ \t>]{0,16})(?::(?=[ \t])|(?::::|!!! ).*|\[![A-Za-z]+\][+-]?|\[(?:TOC|toc|\[_TOC_\])\](?=[ \t]*$))`;
const MASKED = new RegExp(
  `(?<template>${TEMPLATE.join('|')})|(?<math>${MATH.join('|')})|(?<marker>${MARKER})`,
  'gm',
);

export function findMasks(text: string): Mask[] {
  return Array.from(text.matchAll(MASKED), ({ 0: whole, index, groups }) => ({
    role: groups?.template ? 'template' : groups?.math ? 'math' : 'marker',
    start: index,
    end: index + whole.length,
  }));
}

/** The text at the same offsets, with each mask turned into one long word. */
export function applyMasks(text: string, masks: readonly Mask[], filler: string): string {
  let masked = '';
  let at = 0;
  for (const { start, end } of masks) {
    // Templates are expanded before Markdown is read, so a tag does not hide the code fence after it.
    const fence =
      text[start - 1] === '\n' ? /^```+(?=\r?\n|$)/.exec(text.slice(end, end + 20))?.[0] : undefined;
    masked += text.slice(at, start) + (fence ?? '') + (fence ? ' ' : filler).repeat(end - start);
    at = end + (fence?.length ?? 0);
  }
  return masked + text.slice(at);
}
