import { parse, postprocess, preprocess } from 'micromark';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import type { Extension } from 'micromark-util-types';
import { MAX_DEPTH, tooDeep } from '../xml/parse.js';
import type { Span } from '../xml/tree.js';
import { refuseExtremeNesting } from './depth.js';
import './linear-edits.js';
import { applyMasks, findMasks, type Mask } from './masks.js';

/** One of micromark's tokens. Unlike mdast's nodes, they give the place of every title, marker and escape. */
export interface Token extends Span {
  type: string;
  children: Token[];
}

export interface Markdown {
  text: string;
  masks: Mask[];
  root: Token;
}

export const FRONT_MATTER = ['yaml', 'toml'] as const;

const BARE_ADDRESSES = ['wwwAutolink', 'protocolAutolink', 'emailAutolink'];

/**
 * Bare addresses are found afterwards, as in plain text. Their constructs are taken out, since disabled ones still cut
 * the text at every word, and joining it again takes time that grows with the square of a paragraph's length.
 */
export function dialect(): Extension[] {
  const { text = {}, ...github } = gfm();
  const others = Object.entries(text).map(
    ([code, constructs = []]) =>
      [code, [constructs].flat().filter(({ name = '' }) => !BARE_ADDRESSES.includes(name))] as const,
  );
  return [{ ...github, text: Object.fromEntries(others) }, frontmatter([...FRONT_MATTER])];
}

/** The same text at the same offsets, for parsers that do not know a lone carriage return. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

export function parseMarkdown(name: string, source: string): Markdown {
  const text = withLineFeeds(source);
  const masks = findMasks(text);
  const masked = applyMasks(text, masks, 'x');
  refuseExtremeNesting(name, masked);
  const chunks = preprocess()(masked, undefined, true);
  const root: Token = { type: 'root', start: 0, end: text.length, children: [] };
  const open = [root];
  for (const [event, { type, start, end }] of postprocess(
    parse({ extensions: dialect() }).document().write(chunks),
  )) {
    if (event === 'exit') {
      open.pop();
      continue;
    }
    const token = { type, start: start.offset, end: end.offset, children: [] };
    const last = open.at(-1)?.children.at(-1);
    // Delimiters that turn out to be text are left as data of their own.
    if (type === 'data' && last?.type === 'data') last.end = token.end;
    else open.at(-1)?.children.push(token);
    if (open.push(token) > 2 * MAX_DEPTH) throw tooDeep(name);
  }
  return { text, masks, root };
}

/** The token at the end of a path of types. */
export function tokenAt(token: Token | undefined, ...path: string[]): Token | undefined {
  return path.reduce((parent, type) => parent?.children.find((child) => child.type === type), token);
}

export function sourceOf({ text }: Markdown, { start, end }: Span): string {
  return text.slice(start, end);
}
