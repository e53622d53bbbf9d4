import { spansWithin } from '../sorted.js';
import { printsValue } from '../templates.js';
import { type Phrase, phraseOf, type Piece } from '../text/phrase.js';
import type { Span } from '../xml/tree.js';
import type { Mask } from './masks.js';
import { type Markdown, sourceOf } from './syntax.js';

export interface Mark {
  role: Mask['role'] | 'emphasis' | 'link' | 'image' | 'tag' | 'code' | 'address' | 'note' | 'break' | 'wrap';
  /** A lone mark has only this. */
  open: Span;
  close?: Span;
  /** Follows `close`: the label that a link like `[this]` needs once its words change. */
  suffix?: string;
  /** For emphasis, its HTML elements. For a tag, its name. */
  names?: string[];
  attributes?: Attribute[];
}

/** Words inside markup, such as a link's title. They make a unit of their own. */
export interface Attribute extends Span {
  phrase: Phrase<Mark>;
  /** Orders the attributes of a block in a way that does not change when their marks move. */
  key: string;
  escape: (text: string) => string;
  before?: string;
  after?: string;
}

export type Inline = Piece<Mark>;

export function lone(role: Mark['role'], open: Span, shown = '', more?: Partial<Mark>): Inline {
  return { type: 'lone', mark: { role, open, ...more }, shown };
}

export function hasRole(piece: Inline | undefined, ...roles: Mark['role'][]): boolean {
  return !!piece && piece.type !== 'text' && roles.includes(piece.mark.role);
}

/** A stretch of source, with the masks of these roles as lone marks and the rest as `read` gives it. */
export function aroundMasks(
  markdown: Markdown,
  span: Span,
  roles: Mask['role'][],
  read: (span: Span) => Inline[],
): Inline[] {
  const pieces: Inline[][] = [];
  let start = span.start;
  for (const mask of spansWithin(markdown.masks, span)) {
    if (!roles.includes(mask.role)) continue;
    const source = sourceOf(markdown, mask);
    const shown = mask.role === 'math' || mask.role === 'shortcut' || printsValue(source) ? source : '';
    if (start < mask.start) pieces.push(read({ start, end: mask.start }));
    pieces.push([lone(mask.role, mask, shown)]);
    start = mask.end;
  }
  if (start < span.end) pieces.push(read({ start, end: span.end }));
  return pieces.flat();
}

/** The attribute at this span, if it has words. */
export function attributeAt(
  markdown: Markdown,
  span: Span | undefined,
  decode: (source: string) => string,
  fields: Pick<Attribute, 'key' | 'escape'> & Partial<Attribute>,
): Attribute[] {
  if (!span) return [];
  const pieces = aroundMasks(markdown, span, ['template'], (stretch) => [
    { type: 'text', text: decode(sourceOf(markdown, stretch).replace(/\r?\n[ \t>]*/g, ' ')) },
  ]);
  const phrase = phraseOf(pieces);
  return phrase ? [{ start: span.start, end: span.end, phrase, ...fields }] : [];
}

export function attributesOf(pieces: readonly Inline[]): Attribute[] {
  return pieces
    .flatMap((piece) => (piece.type === 'open' || piece.type === 'lone' ? (piece.mark.attributes ?? []) : []))
    .sort((a, b) => +(a.key > b.key) - +(a.key < b.key));
}
