import { groupBy } from '#contracts';
import type { Exclusion } from '#contracts';
import { bandsOf, boxAround, heightOf } from './geometry.js';
import { lineOf } from './lines.js';
import type { Line, Page } from './page.js';
import { splitBefore } from './sequences.js';

/** The share of a page's height, at each end, where they are looked for. */
const MARGIN = 0.2;
const MAX_LINES = 3;
/** In points. Only a browser's header or a printer's mark stands this close to the edge. */
const BRINK = 28;
const PAGE_NUMBER =
  /^[-–—[(\s]*(?:\p{L}{1,7}\.? )?\d{1,5}(?: ?(?:\/|\p{L}{1,3}) ?\d{1,5})[-–—\])\s]*$|^[-–—[(\s]*(?:(?:page|seite|página|pagina|p\.) )?(?:\d{1,4}|(?=[ivxl])l?x{0,3}(?:i[vx]|v?i{0,3}))[-–—\])\s]*$/iu;

interface Candidate {
  page: Page;
  line: Line;
  /** Whether it is the nearest to its edge. */
  outermost: boolean;
  edge: 'top' | 'bottom' | 'side';
  /** Its edge and its distance from that edge. */
  place: string;
}

/** The few lines at one edge that white space sets off from the rest of the page. */
function edgeLines(page: Page, edge: 'top' | 'bottom', bodySize: number): Candidate[] {
  const { box, mirrored } = page.frame;
  const level = page.phrases.filter((phrase) => !phrase.spans[0]?.sideways);
  const bands = bandsOf(level).map((phrases) => ({ ...boxAround(phrases), phrases }));
  if (edge === 'bottom') bands.reverse();
  const groups = splitBefore(bands, (band, run) => {
    const outer = run.at(-1) ?? band;
    return Math.max(band.top - outer.bottom, outer.top - band.bottom) > 0.9 * bodySize;
  });
  const candidates: Candidate[] = [];
  for (const group of groups) {
    const fits = candidates.length + group.length <= MAX_LINES;
    for (const band of group) {
      const depth = edge === 'top' ? band.bottom : box.bottom - band.top;
      if (!fits && (depth > BRINK || candidates.length > 0)) return candidates;
      if (depth > MARGIN * heightOf(box) || heightOf(band) > 2.5 * bodySize) return candidates;
      const line = lineOf(band.phrases, mirrored);
      candidates.push({
        page,
        line,
        edge,
        outermost: candidates.length === 0,
        place: `${edge} ${Math.round(depth / 5)}`,
      });
    }
  }
  return candidates;
}

/** What stays the same from page to page: the words, or how far a number at either end is from the page's own. */
function signaturesOf({
  line,
  page,
  edge,
  place,
  outermost,
}: Candidate): { signature: string; counts: boolean }[] {
  const numbers = line.spans[0]?.script ? [] : [/^\d{1,5}\b/.exec(line.text), /\b\d{1,5}$/.exec(line.text)];
  const inside = line.text.replace(/\d+/g, (number) => `#${Number(number) - page.number}`);
  const eachNumber = [...line.text.matchAll(/\d+/g)].slice(0, 12).map(({ 0: number, index }) => {
    const rest = line.text.slice(0, index) + line.text.slice(index + number.length);
    return `${rest} ${Number(number) - page.number}`;
  });
  const offsets = numbers.flatMap((number) => (number && outermost ? [Number(number[0]) - page.number] : []));
  return [
    ...[...new Set([line.text, inside, ...eachNumber])].map((words) => ({
      signature: `${edge} ${words}`,
      counts: false,
    })),
    ...[...new Set(offsets)].map((offset) => ({ signature: `${place} ${offset}`, counts: true })),
  ];
}

function findRunning(candidates: readonly Candidate[], pageCount: number): Set<Candidate> {
  const signed = candidates.flatMap((candidate) =>
    signaturesOf(candidate).map((each) => ({ ...each, candidate })),
  );
  const running = new Set(
    candidates.filter(({ line, outermost }) => outermost && PAGE_NUMBER.test(line.text)),
  );
  for (const group of groupBy(signed, ({ signature }) => signature).values()) {
    const numbers = [...new Set(group.map(({ candidate }) => candidate.page.number))];
    // A running head comes back within two pages; a heading that many chapters share does not.
    const close =
      numbers.filter((number, index) => number - (numbers[index - 1] ?? -Infinity) <= 2).length + 1;
    const steady = group.every(({ candidate }) => candidate.outermost) ? 3 : Math.max(3, pageCount / 4);
    const enough = group[0]?.counts ? Math.max(3, pageCount / 10) : pageCount <= 4 ? 2 : steady;
    if (close >= enough) for (const { candidate } of group) running.add(candidate);
  }
  // Where most pages have a running head, the rest hold one too, such as the title of a short section.
  for (const group of groupBy(candidates, ({ place }) => place).values()) {
    const known = group.filter((candidate) => running.has(candidate)).length;
    if (known >= 3 && known >= 0.6 * group.length)
      for (const candidate of group) if (candidate.outermost) running.add(candidate);
  }
  return running;
}

/** Takes running heads, running feet and page numbers off the pages, and returns them. */
export function removeRunningHeads(pages: readonly Page[], bodySize: number): Exclusion[] {
  const level = pages
    .flatMap((page) => [...edgeLines(page, 'top', bodySize), ...edgeLines(page, 'bottom', bodySize)])
    .filter(({ line }) => line.size < 1.3 * bodySize || /^\d+$/.test(line.text));
  const running = findRunning(level, pages.length);

  for (const candidate of level) {
    const { line, page } = candidate;
    const atBrink = Math.min(line.bottom, page.frame.box.bottom - line.top) < BRINK;
    if (atBrink && line.size < 0.85 * bodySize && /\d[/:]\d/.test(line.text)) running.add(candidate);
  }

  // On a page that is turned for a wide table, they are the text that runs the other way.
  const wording = ({ text }: Line) => text.replace(/\d+/g, '#');
  const known = new Set(
    [...running].flatMap(({ line, page }) =>
      line.phrases.map((phrase) => wording(lineOf([phrase], page.frame.mirrored))),
    ),
  );
  const sideways = pages.flatMap((page) =>
    page.phrases
      .filter((phrase) => phrase.spans[0]?.sideways)
      .map((phrase) => ({
        page,
        line: lineOf([phrase], false),
        outermost: false,
        edge: 'side' as const,
        place: 'side',
      })),
  );
  for (const [words, group] of groupBy(sideways, ({ line }) => wording(line))) {
    const repeats = new Set(group.map(({ page }) => page)).size >= Math.max(3, pages.length / 2);
    if (repeats || known.has(words)) for (const candidate of group) running.add(candidate);
  }

  const found = [...running].sort((a, b) => a.page.number - b.page.number || a.line.top - b.line.top);
  const removed = new Set(found.flatMap(({ line }) => line.phrases));
  for (const page of pages) page.phrases = page.phrases.filter((phrase) => !removed.has(phrase));
  return found.map(({ line, page }) => {
    const { text } = lineOf(line.phrases, page.frame.mirrored);
    return { reason: PAGE_NUMBER.test(text) ? 'page number' : 'running head', text };
  });
}
