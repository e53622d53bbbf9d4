import type { Exclusion } from '#contracts';
import { isPhrase, regionsOf, type Piece } from './columns.js';
import { joinRegions } from './continuations.js';
import { linkFootnotes } from './footnotes.js';
import { flattenFormulas, markFormulas } from './formulas.js';
import { boxAround, heightOf, type Box } from './geometry.js';
import { markHeadings } from './headings.js';
import { lineOf, linesOf, sizeOf, textOf, textShare } from './lines.js';
import type { Block, Figure, Line, Page, Phrase } from './page.js';
import { fontOf, leadingOf, paragraphsOf } from './paragraphs.js';
import { removeRunningHeads } from './running-heads.js';
import { findTables } from './tables.js';

interface Column {
  page: Page;
  lines: Line[];
  figures: Figure[];
  box: Box;
}

const isSideways = (phrase: Phrase) => phrase.spans[0]?.sideways === true;

function columnsOf(page: Page): Column[] {
  const pieces: Piece[] = [...page.phrases.filter((phrase) => !isSideways(phrase)), ...page.figures];
  return regionsOf(pieces, page.rules).map((region) => {
    const lines = linesOf(region.filter(isPhrase), page.frame.mirrored);
    const figures = region.filter((piece): piece is Figure => !isPhrase(piece));
    return { page, lines, figures, box: boxAround(lines) };
  });
}

function topOf(block: Block): number {
  if (block.type === 'picture') return block.figure.top;
  return (block.type === 'table' ? block.rows.flat(2) : block.lines)[0]?.top ?? 0;
}

function blocksOf({ page, lines, figures, box }: Column, leading: number): Block[] {
  const pictures = [...figures];
  const blocks = findTables(lines, page).flatMap((part): Block[] => {
    if (!Array.isArray(part)) return [part];
    const flat = flattenFormulas(part);
    for (const figure of flat.figures) pictures.push(figure);
    return paragraphsOf(flat.lines, box, page, leading);
  });
  // Pictures that stand side by side read across.
  const across = (a: Figure, b: Figure) =>
    a.bottom <= b.top || b.bottom <= a.top ? a.top - b.top : a.left - b.left;
  let at = 0;
  for (const figure of pictures.sort(across)) {
    while (at < blocks.length && topOf(blocks[at] as Block) < figure.top + 4) at++;
    blocks.splice(at++, 0, { type: 'picture', page, figure });
  }
  return blocks;
}

function sidewaysBlocks(page: Page): Block[] {
  return page.phrases.filter(isSideways).map((phrase) => {
    const lines = [lineOf([phrase], false)];
    return { type: 'paragraph', page, lines, breaks: new Set(), full: false, indented: false };
  });
}

/** A small picture in the same place at the edge of many pages is a logo, and is kept once. */
function dropRepeatedLogos(pages: readonly Page[]): void {
  const seen = new Set<string>();
  for (const page of pages) {
    const edge = 0.15 * heightOf(page.frame.box);
    page.figures = page.figures.filter(({ left, top, right, bottom, labels }) => {
      if (labels.length > 0 || (bottom > edge && top < page.frame.box.bottom - edge)) return true;
      const place = [left, top, right, bottom].map(Math.round).join();
      return !seen.has(place) && seen.add(place);
    });
  }
}

/** Takes off the small kana that spell out Japanese characters, as they would break into the lines. */
function removeRuby(page: Page, bodySize: number): Exclusion[] {
  const isRuby = ({ size, spans }: Phrase) =>
    size < 0.65 * bodySize && /^[\u3041-\u30ff ]+$/.test(textOf(spans));
  const readings = page.phrases.filter(isRuby);
  page.phrases = page.phrases.filter((phrase) => !isRuby(phrase));
  return readings.map(({ spans }) => ({ reason: 'ruby reading', text: textOf(spans) }));
}

/** From what stands where on each page to blocks in reading order. */
export function layOut(pages: readonly Page[]): { blocks: Block[]; exclusions: Exclusion[] } {
  const spans = pages.flatMap((page) => page.phrases.flatMap((phrase) => phrase.spans));
  // A typescript is prose, though its font is a programmer's.
  if (textShare(spans, (span) => span.role === 'code') > 0.6)
    for (const span of spans) if (span.role === 'code') span.role = 'prose';
  const body = { size: sizeOf(spans), font: fontOf({ spans }) };
  const ruby = pages.flatMap((page) => removeRuby(page, body.size));
  const running = removeRunningHeads(pages, body.size);
  dropRepeatedLogos(pages);

  const columns = pages.map(columnsOf);
  const leading = leadingOf(columns.flat().map((column) => column.lines));
  for (const column of columns.flat()) column.lines.forEach(markFormulas);
  const regions = pages.flatMap((page, index) => [
    ...(columns[index] ?? []).map((column) => blocksOf(column, leading)),
    sidewaysBlocks(page),
  ]);
  markHeadings(regions.flat(), body);
  const marks = linkFootnotes(regions.flat(), body.size);
  return { blocks: joinRegions(regions, body.size), exclusions: [...running, ...ruby, ...marks] };
}
