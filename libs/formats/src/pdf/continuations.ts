import { LOWER_CASE_START } from './characters.js';
import { CAPTION } from './figures.js';
import { isParagraph } from './headings.js';
import { listMarkerOf } from './lines.js';
import type { Block, Line, Paragraph, Table } from './page.js';
import { BROKEN_WORD, endsSentence, isBold, isCode, isSameSize } from './paragraphs.js';
import { share } from './sequences.js';

/** Tables and figures may fill a few pages in the middle of a sentence. */
const MAX_PAGES_BETWEEN = 4;

const firstLine = ({ lines }: Paragraph) => lines[0] as Line;

function continues(open: Paragraph, next: Paragraph, indents: boolean): boolean {
  const [last, first] = [open.lines.at(-1) as Line, firstLine(next)];
  if (next.depth || next.note || listMarkerOf(first.text) || first.spans[0]?.script) return false;
  if (isCode(last) !== isCode(first)) return false;
  const lower = LOWER_CASE_START.test(first.text);
  if (lower && BROKEN_WORD.test(last.text)) return true;
  if (!endsSentence(last))
    return lower
      ? open.full || last.text.length > 25
      : open.full && last.text.length > 20 && !next.indented && isBold(first) === isBold(last);
  // Only where paragraphs are indented does a flush line show that one goes on after a full stop.
  return (
    open.full && !next.indented && (lower || (indents && open.lines.length > 1 && !first.spans[0]?.bold))
  );
}

function extendsTable(open: Block | undefined, next: Block | undefined): boolean {
  if (open?.type !== 'table' || next?.type !== 'table') return false;
  return open.rows[0]?.length === next.rows[0]?.length && headOf(open) !== headOf(next);
}

const headOf = ({ rows }: Table) =>
  rows[0]
    ?.flat()
    .map((line) => line.text)
    .join();

/**
 * Joins paragraphs and tables that run on from one column or page to the next.
 * Each size of type is a thread of its own, so that text goes on past footnotes, and a footnote past text.
 */
export function joinRegions(regions: readonly Block[][], bodySize: number): Block[] {
  const isBody = (paragraph: Paragraph) => isSameSize(firstLine(paragraph).size, bodySize);
  const long = regions
    .flat()
    .filter(isParagraph)
    .filter((each) => each.lines.length > 2 && isBody(each));
  const indents = share(long, (paragraph) => paragraph.indented) > 0.4;
  const joined: Block[] = [];
  let threads: { paragraph: Paragraph; page: number; region: number }[] = [];

  regions.forEach((blocks, region) => {
    blocks.forEach((block, index) => {
      const previous = joined.at(-1);
      if (index === 0 && extendsTable(previous, block)) {
        for (const row of (block as Table).rows) (previous as Table).rows.push(row);
        return;
      }
      if (
        !isParagraph(block) ||
        firstLine(block).spans[0]?.sideways ||
        (CAPTION.test(firstLine(block).text) && !isBody(block))
      )
        return void joined.push(block);
      const { size } = firstLine(block);
      const thread = threads.find(({ paragraph }) => isSameSize(firstLine(paragraph).size, size));
      const reach = isBody(block) ? MAX_PAGES_BETWEEN : 1;
      const interrupted =
        thread &&
        (thread.region !== region ||
          (blocks[index - 1]?.type === 'picture' && LOWER_CASE_START.test(firstLine(block).text)));
      const open = interrupted && block.page.number - thread.page <= reach ? thread.paragraph : undefined;
      const runsOn = open !== undefined && continues(open, block, indents && isBody(block));
      if (runsOn) {
        for (const line of block.lines) {
          open.lines.push(line);
          if (block.breaks.has(line)) open.breaks.add(line);
        }
        open.full = block.full;
      } else joined.push(block);
      if (!runsOn && thread && CAPTION.test(firstLine(block).text)) return;
      threads = threads.filter(
        (other) => other !== thread && !(block.depth && firstLine(other.paragraph).size >= 0.93 * bodySize),
      );
      if (!block.depth) threads.push({ paragraph: runsOn ? open : block, page: block.page.number, region });
    });
  });
  return joined;
}
