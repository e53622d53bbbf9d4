import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextContent, TextItem } from 'pdfjs-dist/types/src/display/api.js';
import { plainCharacters, RIGHT_TO_LEFT, UNSPACED } from './characters.js';
import { faceOf } from './faces.js';
import { multiply, transformed, widthOf, type Box, type Matrix } from './geometry.js';
import type { Face, Frame, Span } from './page.js';
import { commonest, sum } from './sequences.js';
import type { Spacing } from './spacing.js';

/** A line's box is tighter than its glyphs, so that closely set lines do not touch. */
export const ASCENT = 0.7;
export const DESCENT = 0.15;

interface Item {
  text: string;
  face: Face;
  spaced: boolean;
  /** Degrees anticlockwise from the x axis. */
  angle: number;
  size: number;
  box: Box;
}

/** Browsers set vertical text as upright characters, one under another. */
function areStacked(upper: TextItem | undefined, lower: TextItem | undefined): boolean {
  if (!upper || !lower || ![upper, lower].every(({ str }) => str.length === 1 && UNSPACED.test(str)))
    return false;
  const [, , , , x, y] = upper.transform as unknown as Matrix;
  const [, , , , nextX, nextY] = lower.transform as unknown as Matrix;
  return Math.abs(x - nextX) < upper.height / 10 && y > nextY && y - nextY < 1.15 * upper.height;
}

function placeItem(
  item: TextItem,
  flow: 'across' | 'down' | 'stacked',
): Pick<Item, 'angle' | 'size' | 'box'> {
  const [a, b, c, d, x, y] = item.transform as unknown as Matrix;
  const turn = Math.atan2(b, a);
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const size = Math.abs(d * cos - c * sin) || item.height || 1;
  const half = ((ASCENT + DESCENT) * size) / 2;
  const own = {
    across: { left: 0, right: item.width, top: -DESCENT * size, bottom: ASCENT * size },
    down: { left: -half, right: half, top: -item.height, bottom: 0 },
    stacked: { left: size / 2 - half, right: size / 2 + half, top: -0.12 * size, bottom: 0.88 * size },
  }[flow];
  const degrees = (turn * 180) / Math.PI - (flow === 'across' ? 0 : 90);
  // Text laid over a scan is a little askew.
  const angle = (Math.round(degrees / 15) * 15 + 360) % 360;
  return { angle, size, box: transformed(own, [cos, sin, -sin, cos, x, y]) };
}

/** What glyphs mean where their font does not say: a bullet, or the stroke of TeX's ≠ and ↦. */
function meaningOf(drawn: readonly TextItem[], index: number, face: Face): string | undefined {
  const { str, height, transform } = drawn[index] as TextItem;
  if (/SY\d*$/.test(face.font)) return plainCharacters(str).replaceAll('6', '⧸').replaceAll('7', '∣');
  // The pieces of a tall bracket are private characters.
  if (face.role === 'math') return plainCharacters(str).replace(/\p{Co}/gu, '');
  if (!/^[\p{Cc}\p{Co}]$/u.test(str) && !(str === 'o' && face.role === 'code')) return undefined;
  const isLevel = (other?: TextItem) => other && Math.abs(other.transform[5] - transform[5]) < height / 2;
  return !isLevel(drawn[index - 1]) && isLevel(drawn[index + 1]) && drawn[index + 1]?.str === ' '
    ? '•'
    : undefined;
}

function itemsOf(
  content: TextContent,
  faceFor: (id: string) => Face,
  mend: (text: string) => string,
): Item[] {
  const drawn = content.items.filter((item): item is TextItem => 'str' in item && item.str !== '');
  const stacked = drawn.filter((item, index) => areStacked(item, drawn[index + 1]));
  const inColumns = stacked.length > sum(drawn, ({ str }) => str.length) / 2;
  const items: Item[] = [];
  const seen = new Set<string>();
  let spaced = false;
  for (const [index, item] of drawn.entries()) {
    const face = faceFor(item.fontName);
    const text = meaningOf(drawn, index, face) ?? plainCharacters(mend(item.str));
    const upright = inColumns && item.transform[1] === 0;
    const place = placeItem(
      item,
      content.styles[item.fontName]?.vertical ? 'down' : upright ? 'stacked' : 'across',
    );
    // Bold is sometimes faked by printing twice.
    const print = `${Math.round(place.box.left)} ${Math.round(place.box.top)} ${text}`;
    if (text.trim() && !seen.has(print)) {
      seen.add(print);
      items.push({ ...place, text: text.trim(), face, spaced: spaced || text[0] === ' ' });
    }
    spaced = text.endsWith(' ');
  }
  return items;
}

export function frameOf(page: PDFPageProxy, rotation: number, mirrored: boolean): Frame {
  const { width, height, transform } = page.getViewport({ scale: 1, rotation });
  const matrix = multiply(
    mirrored ? [-1, 0, 0, 1, width, 0] : [1, 0, 0, 1, 0, 0],
    transform as unknown as Matrix,
  );
  return { rotation, mirrored, matrix, box: { left: 0, top: 0, right: width, bottom: height } };
}

export function runsRightToLeft(pieces: readonly { text: string }[]): boolean {
  const direction = ({ text }: { text: string }) =>
    RIGHT_TO_LEFT.test(text) ? 1 : /\p{L}/u.test(text) ? -1 : 0;
  return sum(pieces, (piece) => direction(piece) * piece.text.length) > 0;
}

/** A row of dots that leads the eye to a number parts two cells, as white space does. */
function withoutLeaders(span: Span): Span[] {
  const pieces = span.text.split(/ ?(?:\. ?){6,}| \.\.$/);
  if (pieces.length === 1 || span.sideways) return [span];
  const step = widthOf(span) / span.text.length;
  let from = 0;
  return pieces.flatMap((text, index) => {
    from = span.text.indexOf(text, from);
    const width = Math.max(1, Math.min(0.5 * span.size * text.length, widthOf(span) - 1.5 * span.size));
    const left = index === pieces.length - 1 ? span.right - width : span.left + from * step;
    return text ? [{ ...span, text, left, right: left + width, spaced: span.spaced || index > 0 }] : [];
  });
}

export interface TextLayer {
  frame: Frame;
  spans: Span[];
  /** Text whose false spaces were taken out. */
  mends: { before: string; after: string }[];
}

/** Fonts have names only once the page's operator list has been read. */
export async function readTextLayer(page: PDFPageProxy, spacing: Spacing): Promise<TextLayer> {
  const content = await page.getTextContent();
  const mends: TextLayer['mends'] = [];
  const faces = new Map<string, Face>();
  for (const id of Object.keys(content.styles)) {
    const font = (page.commonObjs.has(id) ? page.commonObjs.get(id) : {}) as { name?: string };
    faces.set(id, faceOf(font.name ?? ''));
  }
  const items = itemsOf(
    content,
    (id) => faces.get(id) ?? faceOf(''),
    (before) => {
      const after = spacing.mend(before);
      if (after !== before && !UNSPACED.test(after)) mends.push({ before, after });
      return after;
    },
  );
  const square = items.filter(({ angle }) => angle % 90 === 0);
  const rotation =
    commonest(
      square,
      ({ angle }) => angle,
      ({ text }) => text.length,
    ) ?? page.rotate;
  const frame = frameOf(page, rotation, runsRightToLeft(items));

  const spans = items.map(({ text, face, spaced, angle, size, box }): Span => {
    const placed = transformed(box, frame.matrix);
    const baseline = placed.bottom - DESCENT * size;
    return { ...placed, ...face, text, spaced, size, baseline, sideways: angle !== rotation };
  });
  return { frame, spans: spans.flatMap(withoutLeaders), mends };
}
