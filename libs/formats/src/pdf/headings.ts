import { namesDivision } from '../text/headings.js';
import { BULLET, LOWER_CASE_START } from './characters.js';
import { CAPTION } from './figures.js';
import { lengthOf, sizeOf, textShare } from './lines.js';
import type { Block, Line, Paragraph } from './page.js';
import { endsSentence, fontOf, isBold } from './paragraphs.js';
import { sum } from './sequences.js';

interface Body {
  size: number;
  font: string;
}

export const isParagraph = (block: Block | undefined): block is Paragraph => block?.type === 'paragraph';

/** How much a paragraph stands out as a heading, or undefined if it does not. */
function prominenceOf({ lines }: Paragraph, next: Block | undefined, body: Body): number | undefined {
  const spans = lines.flatMap((line) => line.spans);
  const text = lines.map((line) => line.text).join(' ');
  if (
    text.length > 250 ||
    BULLET.test(text) ||
    (LOWER_CASE_START.test(text) && sizeOf(spans) < 1.5 * body.size) ||
    spans[0]?.sideways
  )
    return undefined;
  if (!/\p{L}{2}|^[\dIVXLC]+\.?$/u.test(text) || textShare(spans, (span) => span.role !== 'prose') > 0.5)
    return undefined;
  const size = sizeOf(spans);
  const rank = Math.round(size * 2);
  if (size > 1.15 * body.size) return text.length > 80 && text.endsWith('.') ? undefined : rank;
  if (lines.length > 3 || text.length > 130 || CAPTION.test(text)) return undefined;
  if (/[.,;。]$/.test(text) || !/\p{L}/u.test(text)) return undefined;
  const following = isParagraph(next) ? next.lines.flatMap((line) => line.spans) : [];
  if (size < 0.85 * body.size && (following.length === 0 || size < 0.99 * sizeOf(following)))
    return undefined;
  const capitals = /\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text);
  if (lines.every(isBold)) return rank - (capitals ? 0.1 : 0.2);
  // With neither size nor weight to go by, a heading is a short line in another font or in capitals, over prose.
  if (lines.length > 1 || text.length > 70 || endsSentence(lines[0] as Line) || sum(following, lengthOf) < 55)
    return undefined;
  const usual = fontOf({ spans: following });
  return capitals || spans.every(({ font }) => font !== usual && font !== body.font) ? rank - 0.5 : undefined;
}

/** The lines around a work's title that head nothing, such as its author and date. */
function bylinesOf(blocks: readonly Block[], found: ReadonlyMap<Paragraph, number>): Paragraph[] {
  const paragraphs = blocks.filter(isParagraph);
  const opening = paragraphs.slice(
    0,
    Math.max(
      0,
      paragraphs.findIndex((each) => !found.has(each)),
    ),
  );
  const ranks = opening.map((each) => found.get(each) ?? 0);
  const title = ranks.reduce((a, b) => Math.max(a, b), 0);
  return opening.filter(({ lines }, at) => {
    const [rank = 0, next = 0] = ranks.slice(at, at + 2);
    return rank < title && rank <= next && !namesDivision(lines[0]?.text ?? '');
  });
}

/** Gives each heading a depth: the more it stands out, the higher it is. */
export function markHeadings(blocks: readonly Block[], body: Body): void {
  const found = new Map<Paragraph, number>();
  blocks.forEach((block, index) => {
    if (!isParagraph(block)) return;
    const prominence = prominenceOf(block, blocks[index + 1], body);
    if (prominence !== undefined) found.set(block, prominence);
  });
  for (const byline of bylinesOf(blocks, found)) found.delete(byline);
  const open: number[] = [];
  for (const [paragraph, prominence] of found) {
    while ((open.at(-1) ?? Infinity) <= prominence) open.pop();
    paragraph.depth = Math.min(6, open.push(prominence));
  }
}
