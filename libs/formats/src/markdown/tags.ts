import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { seenIn } from '../text/phrase.js';
import type { Span } from '../xml/tree.js';
import { escapeHtmlAttribute } from './escape.js';
import { aroundMasks, type Attribute, attributeAt, hasRole, type Inline, lone, type Mark } from './marks.js';
import { type Markdown, sourceOf, type Token } from './syntax.js';

const CODE = ['code', 'kbd', 'samp', 'tt'];
const INLINE = new Set([
  ...CODE,
  ...'a abbr b bdi bdo big br cite del dfn em font i img ins mark q s small span strike strong sub sup time u var wbr'.split(
    ' ',
  ),
]);
const WORDED_ATTRIBUTE = /(?<=\s(?:alt|title|aria-label)\s{0,4}=\s{0,4})(?:"[^"]*"|'[^']*')/gi;
export const HTML_MARKUP =
  /<!--[^]*?(?:-->|$)|<(script|style|pre|textarea|math)\b[^]*?(?:<\/\1\s*>|$)|<[!?][^<>]*>|<\/?[a-z](?:"[^"<]*"|'[^'<]*'|[^<>"'])*>/gi;

export function nameOf(tag: string): string {
  return /^<\/?([a-z][\w-]*)(?=[\s/>])/i.exec(tag)?.[1]?.toLowerCase() ?? '';
}

export function isInlineTag(tag: string): boolean {
  return INLINE.has(nameOf(tag));
}

export function attributesIn(markdown: Markdown, span: Span): Attribute[] {
  const tag = sourceOf(markdown, span);
  const key = tag.replace(WORDED_ATTRIBUTE, '');
  return [...tag.matchAll(WORDED_ATTRIBUTE)].flatMap(({ 0: quoted, index }) => {
    const value = { start: span.start + index + 1, end: span.start + index + quoted.length - 1 };
    return attributeAt(markdown, value, decodeHTMLAttribute, { key, escape: escapeHtmlAttribute });
  });
}

export function tagAt(markdown: Markdown, span: Span): Inline {
  const name = nameOf(sourceOf(markdown, span));
  const attributes = name ? attributesIn(markdown, span) : [];
  return lone('tag', span, name === 'br' ? '\n' : '', { names: [name], attributes });
}

const pairName = ({ names, role }: Mark) => names?.[0] ?? role;

/** Makes pairs of the sibling tags that match and of a wiki link's ends, and one lone mark of code or of what is marked translate="no". */
export function pairTags(markdown: Markdown, pieces: readonly Inline[]): Inline[] {
  const paired: Inline[] = [];
  let open: { at: number; mark: Mark }[] = [];
  const outer: (typeof open)[] = [];
  for (const piece of pieces) {
    paired.push(piece);
    if (piece.type === 'open') {
      outer.push(open);
      open = [];
    } else if (piece.type === 'close') open = outer.pop() ?? [];
    if (piece.type !== 'lone' || !hasRole(piece, 'tag', 'wiki')) continue;
    const name = pairName(piece.mark);
    const tag = sourceOf(markdown, piece.mark.open);
    if (!tag.startsWith('</') && tag !== ']]') {
      if (!['', 'br', 'img', 'wbr'].includes(name) && !tag.endsWith('/>'))
        open.push({ at: paired.length - 1, mark: piece.mark });
      continue;
    }
    const start = open.at(-1);
    if (!start || pairName(start.mark) !== name) continue;
    open.pop();
    if (CODE.includes(name) || /\stranslate=["']?no/i.test(sourceOf(markdown, start.mark.open))) {
      const shown = seenIn(paired.splice(start.at));
      paired.push(lone('code', { start: start.mark.open.start, end: piece.mark.open.end }, shown));
    } else {
      const mark = { ...start.mark, close: piece.mark.open };
      paired[start.at] = { type: 'open', mark };
      paired[paired.length - 1] = { type: 'close', mark };
    }
  }
  return paired;
}

/** A stretch of an HTML block between two block-level tags, or one such tag. */
export interface Stretch extends Span {
  pieces: Inline[];
  /** A comment, a script or the like. */
  verbatim?: boolean;
}

/** The block at its own offsets, with the markers of the quotes and lists around it blanked. */
function htmlOf(markdown: Markdown, block: Token): string {
  let html = '';
  for (const line of block.children.filter(({ type }) => type === 'htmlFlowData'))
    html += '\n'.repeat(line.start - block.start - html.length) + sourceOf(markdown, line);
  return html;
}

export function stretchesOf(markdown: Markdown, block: Token): Stretch[] {
  const html = htmlOf(markdown, block);
  const slice = ({ start, end }: Span) => html.slice(start - block.start, end - block.start);
  const wordsAt = (span: Span) =>
    aroundMasks(markdown, span, ['template'], (stretch) => [
      { type: 'text', text: decodeHTML(slice(stretch).replace(/[ \t\n]+/g, ' ')) },
    ]);
  const stretches: Stretch[] = [];
  let pieces: Inline[][] = [];
  let [from, at] = [block.start, block.start];
  const endStretch = (end: number) => {
    const whole = slice({ start: from, end });
    const start = end - whole.trimStart().length;
    if (start < end)
      stretches.push({ start, end: start + whole.trim().length, pieces: pairTags(markdown, pieces.flat()) });
    pieces = [];
  };
  for (const { 0: tag, 1: verbatimName, index } of html.matchAll(HTML_MARKUP)) {
    const span = { start: block.start + index, end: block.start + index + tag.length };
    pieces.push(wordsAt({ start: at, end: span.start }));
    at = span.end;
    // A tag alone on the first line is what makes the block HTML, so no words may join it there.
    if (isInlineTag(tag) && html.slice(0, index).trim()) {
      pieces.push([tagAt(markdown, span)]);
      continue;
    }
    endStretch(span.start);
    const verbatim = !!verbatimName || !nameOf(tag);
    stretches.push({ ...span, verbatim, pieces: verbatim ? [] : [tagAt(markdown, span)] });
    from = span.end;
  }
  pieces.push(wordsAt({ start: at, end: block.start + html.length }));
  endStretch(block.start + html.length);
  return stretches;
}
