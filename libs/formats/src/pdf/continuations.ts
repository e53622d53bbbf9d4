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
  if (/^\S+ [\dIVX.]+[:.] /.test(first.text) && CAPTION.test(first.text)) return false;
  if (isCode(last) !== isCode(first)) return false;
  const lower = LOWER_CASE_START.test(first.text);
  if (lower && BROKEN_WORD.test(last.text)) return true;
  const flush = open.full && !next.indented;
  if (!endsSentence(last) && lower) return open.full || last.text.length > 25;
  if (!endsSentence(last)) return flush && last.text.length > 20 && isBold(first) === isBold(last);
  // Only where paragraphs are indented does a flush line show that one goes on after a full stop.
  return flush && (lower || (indents && open.lines.length > 1 && !first.spans[0]?.bold));
}

const headOf = ({ rows }: Table) => rows[0]?.flatMap((cell) => cell.map((line) => line.text)).join();

/** Adds a table's rows to the one before if the two are one, and says so. One that repeats the head stands alone. */
function extendTable(open: Block | undefined, next: Block): boolean {
  if (open?.type !== 'table' || next.type !== 'table') return false;
  if (open.rows[0]?.length !== next.rows[0]?.length || headOf(open) === headOf(next)) return false;
  for (const row of next.rows) open.rows.push(row);
  return true;
}

function extendParagraph(open: Paragraph, next: Paragraph): void {
  for (const line of next.lines) {
    open.lines.push(line);
    if (next.breaks.has(line)) open.breaks.add(line);
  }
  open.full = next.full;
}

/** The latest paragraph in one size of type, and where it has got to. */
interface Thread {
  paragraph: Paragraph;
  size: number;
  page: number;
  region: number;
}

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
  let threads: Thread[] = [];

  /** Whether the paragraph went into an earlier one. */
  function weave(paragraph: Paragraph, region: number, afterPicture: boolean): boolean {
    const { size, text, spans } = firstLine(paragraph);
    const page = paragraph.page.number;
    if (spans[0]?.sideways) return false;
    const thread = threads.find((each) => isSameSize(each.size, size));
    const runsOn =
      thread !== undefined &&
      (thread.region !== region || (afterPicture && LOWER_CASE_START.test(text))) &&
      page - thread.page <= (isBody(paragraph) ? MAX_PAGES_BETWEEN : 1) &&
      continues(thread.paragraph, paragraph, indents && isBody(paragraph));
    if (runsOn) extendParagraph(thread.paragraph, paragraph);
    // A heading ends the text above it, but not a footnote; a caption ends nothing.
    if (paragraph.depth) threads = threads.filter((each) => each !== thread && each.size < 0.93 * bodySize);
    else if (runsOn || !CAPTION.test(text)) {
      threads = threads.filter((each) => each !== thread);
      threads.push({ paragraph: runsOn ? thread.paragraph : paragraph, size, page, region });
    }
    return runsOn;
  }

  const joined: Block[] = [];
  regions.forEach((blocks, region) => {
    blocks.forEach((block, index) => {
      const absorbed = isParagraph(block)
        ? weave(block, region, blocks[index - 1]?.type === 'picture')
        : index === 0 && extendTable(joined.at(-1), block);
      if (!absorbed) joined.push(block);
    });
  });
  return joined;
}
