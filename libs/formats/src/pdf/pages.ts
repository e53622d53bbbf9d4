import { BadInput, messageOf, type Exclusion } from '#contracts';
import { availableParallelism } from 'node:os';
import { AnnotationMode, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { glyphsOf, marksOf, rulesOf } from './drawings.js';
import { findFigures } from './figures.js';
import { areaOf } from './geometry.js';
import { lengthOf, phrasesOf } from './lines.js';
import type { Scan } from './ocr.js';
import { damaged } from './open.js';
import type { Page } from './page.js';
import { splitBefore, sum } from './sequences.js';
import { Spacing } from './spacing.js';
import { readTextLayer, type TextLayer } from './text-layer.js';
import { restoreUnderscores } from './underscores.js';

const MAX_SPANS_A_PAGE = 50_000;
/** A scan may carry this many characters of text that were stamped on it later. */
const STAMP_LENGTH = 150;

export interface Pages {
  pages: Page[];
  mends: TextLayer['mends'];
  exclusions: Exclusion[];
  notices: string[];
}

interface Survey {
  page: Page;
  mends: TextLayer['mends'];
  /** `stamped` is a picture of a whole page, with a few words of text over it. */
  content: 'text' | 'blank' | 'stamped' | 'picture';
}

/** "page 3", or "pages 1–4, 9". */
export function pageList(pages: readonly Page[]): string {
  const numbers = pages.map((page) => page.number);
  const ranges = splitBefore(numbers, (number, run) => run.at(-1) !== number - 1).map((run) =>
    run.length === 1 ? `${run[0]}` : `${run[0]}–${run.at(-1)}`,
  );
  return `page${pages.length === 1 ? '' : 's'} ${ranges.join(', ')}`;
}

async function survey(pdf: PDFDocumentProxy, number: number, name: string): Promise<Survey> {
  const proxy = await pdf.getPage(number);
  const operators = await proxy.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const glyphs = glyphsOf(operators);
  const { frame, spans, mends } = await readTextLayer(proxy, new Spacing(glyphs));
  proxy.cleanup();
  if (spans.length > MAX_SPANS_A_PAGE) {
    throw new BadInput(
      `Page ${number} of ${name} has over ${MAX_SPANS_A_PAGE} pieces of text, which is the limit; leave that page out.`,
    );
  }
  const marks = marksOf(operators, frame);
  restoreUnderscores(spans, marks);
  const characters = sum(spans, lengthOf);
  // A font without a map to Unicode yields private or control characters.
  const unmapped = sum(spans, ({ text }) => text.match(/[\p{Co}\ufffd]/gu)?.length ?? 0);
  const legible = characters > 2 * unmapped;
  const all = legible ? phrasesOf(spans, frame.mirrored) : [];
  const figures = findFigures(marks, all, frame.box);
  const labels = new Set(figures.flatMap((figure) => figure.labels));
  const page = {
    number,
    frame,
    figures,
    phrases: all.filter((each) => !labels.has(each)),
    rules: rulesOf(marks),
  };

  const pictured =
    sum(
      marks.filter((mark) => mark.kind === 'image'),
      areaOf,
    ) / areaOf(frame.box);
  if (legible)
    return { page, mends, content: characters < STAMP_LENGTH && pictured > 0.8 ? 'stamped' : 'text' };
  const drawn =
    glyphs.flat().length > 20 || pictured > 0 || marks.filter((mark) => mark.kind === 'curved').length > 20;
  return { page, mends, content: drawn ? 'picture' : 'blank' };
}

/** Puts what OCR read in place of a page's picture. A page on which it found no prose stays a picture. */
function adopt(scan: Scan, { page, content }: Survey): boolean {
  const words = scan.spans.filter(({ text }) => /\p{L}{2}/u.test(text));
  if (sum(words, lengthOf) < (content === 'stamped' ? 2 * STAMP_LENGTH : 3)) return false;
  const { frame, figures } = scan;
  Object.assign(page, { frame, figures, rules: [], phrases: phrasesOf(scan.spans, frame.mirrored) });
  return true;
}

async function readScans(pdf: PDFDocumentProxy, scans: Survey[], name: string, language: string | undefined) {
  const { isDoubtful, ocrLanguages, recognise } = await import('./ocr.js');
  const languages = await ocrLanguages(language);
  const listed = (surveys: Survey[]) => pageList(surveys.map(({ page }) => page));
  const exclusions: Exclusion[] = [];
  if (!languages) {
    const install =
      'install Tesseract with the data for its language (tesseract-ocr on Debian, tesseract in Homebrew)';
    const textless = scans.filter(({ content }) => content === 'picture');
    if (textless.length > 0)
      throw new BadInput(`${name} has no text layer on ${listed(textless)} and needs OCR; ${install}.`);
    return {
      exclusions,
      notices: [`If the picture on ${listed(scans)} is a scan of text, it needs OCR: ${install}.`],
    };
  }

  const results = new Map<Survey, Scan>();
  const waiting = scans.values();
  const work = async () => {
    for (const each of waiting) {
      const proxy = await pdf.getPage(each.page.number);
      const scan = await recognise(proxy, languages).catch((error: unknown) => {
        const cause = messageOf(error).split('\n').at(-1);
        throw new BadInput(
          `OCR failed on ${listed([each])} of ${name} (${cause}); check that Tesseract runs.`,
        );
      });
      proxy.cleanup();
      if (adopt(scan, each)) results.set(each, scan);
    }
  };
  await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, work));

  const read = scans.filter((each) => results.has(each));
  const doubtful: Survey[] = [];
  for (const each of read) {
    const scan = results.get(each) as Scan;
    for (const text of scan.illegible) exclusions.push({ reason: 'illegible in the scan', text });
    if (isDoubtful(scan)) doubtful.push(each);
  }
  const notices = [
    read.length > 0 && `OCR (Tesseract, ${languages}) read ${listed(read)}, so words there may be misread.`,
    doubtful.length > 0 &&
      `OCR was unsure of ${listed(doubtful)}; check that Tesseract has the data for the document's language.`,
  ];
  return { exclusions, notices: notices.filter((notice) => notice !== false) };
}

/** Reads what is on each page, from its text layer or else by OCR. */
export async function readPages(
  pdf: PDFDocumentProxy,
  name: string,
  language: string | undefined,
): Promise<Pages> {
  const surveys: Survey[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const surveyed = await survey(pdf, number, name).catch((error: unknown) => {
      throw error instanceof BadInput ? error : damaged(name, `page ${number}: ${messageOf(error)}`);
    });
    surveys.push(surveyed);
    // pdf.js works on promises alone, which would keep timers and sockets waiting for a whole book.
    await new Promise(setImmediate);
  }
  const scans = surveys.filter(({ content }) => content === 'picture' || content === 'stamped');
  const { exclusions, notices } =
    scans.length > 0 ? await readScans(pdf, scans, name, language) : { exclusions: [], notices: [] };
  const pages = surveys.map(({ page }) => page);
  if (
    pages.every(
      (page) => page.phrases.length === 0 && page.figures.every(({ labels }) => labels.length === 0),
    )
  ) {
    const tried = scans.length > 0 ? ', even by OCR' : '';
    throw new BadInput(`${name} has no text that can be read${tried}; check that it is the right file.`);
  }
  const empty = pages.filter((page) => page.phrases.length + page.figures.length === 0);
  if (empty.length > 0) notices.push(`Nothing was found on ${pageList(empty)}.`);
  return { pages, mends: surveys.flatMap(({ mends }) => mends), exclusions, notices };
}
