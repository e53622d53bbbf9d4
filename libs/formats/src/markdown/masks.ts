import { templatePattern, withoutFalseTags } from '../templates.js';
import type { Span } from '../xml/tree.js';

/** Syntax of site generators and editors, which Markdown's parser would take for prose or cut apart. */
export interface Mask extends Span {
  /** A marker has its meaning only at the start of a line. */
  role: 'template' | 'math' | 'marker' | 'wiki' | 'shortcut';
  /** What the parser sees in its place, if not a word. */
  standIn?: string;
}

const IN_PARAGRAPH = String.raw`(?:[^\n\x60]|\n(?![ \t>]*\r?\n))`;
const TEMPLATE = [String.raw`\{(?::|[#.][A-Za-z_])[^\n\x60{}]{0,200}\}`, templatePattern(IN_PARAGRAPH)];
const MATH = [
  String.raw`(?<!\\)\$\$${IN_PARAGRAPH}{0,1000}?\$\$`,
  String.raw`(?<![\w\\$/=])\$(?![\s\d])[^\n\x60$|]{1,200}(?<![\s\\])\$(?!\w)`,
];
/** After any other name come a container's arguments, such as a path. */
const ADMONITION =
  'admonition|attention|caution|danger|details|dropdown|error|example|hint|important|info|note|question|spoiler|success|tab|tab-item|tip|warning';
/** A name and its classes. Any few words would fit, so without a title one or the other must be a usual one. */
const UNTITLED = String.raw`(?:${ADMONITION})(?: [a-z][\w-]*){1,2}|[\w-]+(?: inline| end| annotate){0,3}`;
/** What starts an admonition or a tab of MkDocs, whose body is indented. */
const INDENTING = String.raw`(?:!!!|\?{3}\+?|={3}[+!]{0,2}) (?= {0,8}(?:(?:[\w-]+ {1,8}){0,4}".*"|(?<!=[+!]{0,2} +)(?:${UNTITLED}))[ \t]*$)`;
const MARKER = String.raw`(?=[:![?=])(?<=^[ \t>]{0,16})(?::(?=[ \t])|(?::::|${INDENTING}).*|\[![A-Za-z]+\][+-]?|\[(?:TOC|toc|\[_TOC_\])\](?=[ \t]*$))`;
/** A wiki link with a label. In a table its bar is escaped. */
const WIKI = String.raw`(?=[![])(?<!(?<!\\)\\(?:\\\\){0,20})(?<target>!?\[\[[^\s[\]|\x60][^\n[\]|\x60]{0,200}\|)(?:[^\n[\]|\\]|\\.){0,500}\]\](?!\()`;
const PAGE_NAME = /^(?=\S*$)(?:.*\w[/#.]\w|.*\w[-_][\p{Lu}\d])/u;
const MASKED = new RegExp(
  `(?<template>${TEMPLATE.join('|')})|(?<math>${MATH.join('|')})|(?<marker>${MARKER})|${WIKI}`,
  'gm',
);

/** Marker lines with a title: what comes before it, and the title. */
const TITLED = [
  /^([!?=]{3}[^"]*")(.*)"\s*$/,
  /^(:{3,} ?[\w-]+\[)(.*)\](?:\{[^{}]*\})?\s*$/,
  new RegExp(
    String.raw`^(:{3,} ?\{?(?:${ADMONITION})\}? +)(?![\s:]|\{[^{}]*\}[\s:]*$|[\w-]+=["'])(.{1,500}?)(?: \{[^{}]*\}| :{3,80})?\s{0,80}$`,
    'i',
  ),
];

/** The masks of some syntax whose words, from `from` to `to`, are left for the parser. */
function around(source: string, from: number, to: number, opener: Mask['role'], closer = opener): Mask[] {
  // The dot keeps the words from being read as the start of a line.
  const inside = findMasks(`.${source.slice(from, to)}`);
  const masks = [
    { role: opener, start: 0, end: from },
    ...inside.map((mask) => moved(mask, from - 1)),
    { role: closer, start: to, end: source.length },
  ];
  return masks.filter(({ start, end }) => start < end);
}

const moved = (mask: Mask, by: number): Mask => ({ ...mask, start: mask.start + by, end: mask.end + by });

function markerMasks(line: string): Mask[] {
  const [, before, title = ''] = TITLED.map((form) => form.exec(line)).find(Boolean) ?? [];
  const [first, ...rest] = before
    ? around(line, before.length, before.length + title.length, 'marker', 'template')
    : [];
  const opener: Mask = first ?? { role: 'marker', start: 0, end: line.length };
  if (!/^[!?=]/.test(line)) return [opener, ...rest];
  // To the parser it is a list item, so that its indented body is not code.
  return [{ role: 'marker', start: 0, end: 4, standIn: '-   ' }, { ...opener, start: 4 }, ...rest];
}

function masksOf({ 0: source, groups = {} }: RegExpExecArray): Mask[] {
  const { template, marker, target } = groups;
  if (marker) return markerMasks(source);
  if (!target) return [{ role: template ? 'template' : 'math', start: 0, end: source.length }];
  // What follows the bar is an embedded file's size, or on GitHub's wikis the page.
  if (target.startsWith('!') || PAGE_NAME.test(source.slice(target.length, -2)))
    return [{ role: 'shortcut', start: 0, end: source.length }];
  return around(source, target.length, source.length - 2, 'wiki');
}

export function findMasks(text: string): Mask[] {
  return withoutFalseTags(text, MASKED).flatMap((match) =>
    masksOf(match).map((mask) => moved(mask, match.index)),
  );
}

/** The text at the same offsets, with each mask turned into one long word. */
export function applyMasks(text: string, masks: readonly Mask[], filler: string): string {
  let masked = '';
  let at = 0;
  for (const { start, end, standIn } of masks) {
    // Templates are expanded before Markdown is read, so a tag does not hide the code fence after it.
    const fence =
      text[start - 1] === '\n' ? /^```+(?=\r?\n|$)/.exec(text.slice(end, end + 20))?.[0] : undefined;
    masked += text.slice(at, start) + (fence ?? '') + (standIn ?? (fence ? ' ' : filler).repeat(end - start));
    at = end + (fence?.length ?? 0);
  }
  return masked + text.slice(at);
}
