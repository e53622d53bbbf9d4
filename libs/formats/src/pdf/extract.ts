import { groupBy, knownTag, type Exclusion } from '#contracts';
import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Source, Structure } from '../format.js';
import { layOut } from './layout.js';
import { openPdf } from './open.js';
import type { Picture } from './page.js';
import { pageList, readPages, type Pages } from './pages.js';
import { rawText } from './raw-text.js';
import { picturesOf, type Image } from './render.js';
import { Tree } from './tree.js';

/** `language` is what the user says the document is in, which OCR needs to know. */
type PdfSource = Source & { language?: string | undefined };

export interface Extraction extends Pick<Pages, 'mends' | 'notices'> {
  structure: Structure;
  exclusions: Exclusion[];
  rawText: string;
}

/** Programs fill a PDF's properties with file names and job numbers, so one counts only if the pages have it too. */
function ifPrinted(property: unknown, text: string): string | undefined {
  const squeeze = (words: string) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  if (typeof property !== 'string' || squeeze(property).length < 2) return undefined;
  return squeeze(text.slice(0, 20_000)).includes(squeeze(property)) ? property.trim() : undefined;
}

async function imagesOf(
  pdf: PDFDocumentProxy,
  urls: ReadonlyMap<Picture, string>,
): Promise<Structure['images']> {
  const images: Structure['images'] = new Map();
  for (const [page, pictures] of groupBy([...urls], ([picture]) => picture.page)) {
    const proxy = await pdf.getPage(page.number);
    const drawn = await picturesOf(
      proxy,
      page.frame,
      pictures.map(([{ figure }]) => figure),
    );
    pictures.forEach(([, url], index) => images.set(url, drawn[index] as Image));
    proxy.cleanup();
  }
  return images;
}

async function extractFrom(pdf: PDFDocumentProxy, source: PdfSource): Promise<Extraction> {
  const info = (await pdf.getMetadata()).info as Record<string, unknown>;
  const language = typeof info.Language === 'string' ? knownTag(info.Language) : undefined;
  const { pages, mends, notices, exclusions } = await readPages(
    pdf,
    source.name,
    source.language ?? language,
  );
  const text = rawText(pages);
  const layout = layOut(pages);
  const urls = new Map<Picture, string>();
  const tree = new Tree(layout.blocks, (picture) => {
    const url = `page-${picture.page.number}-figure-${urls.size + 1}`;
    urls.set(picture, url);
    return url;
  });
  const pictured = pages.filter((page) => page.figures.length > 0);
  if (pictured.length > 0)
    notices.push(`Pictures are carried over as they are, with any words in them (${pageList(pictured)}).`);
  return {
    structure: {
      title: ifPrinted(info.Title, text),
      author: ifPrinted(info.Author, text),
      language,
      root: tree.root,
      images: await imagesOf(pdf, urls),
    },
    exclusions: [...exclusions, ...layout.exclusions, ...tree.exclusions],
    rawText: text,
    mends,
    notices,
  };
}

export async function extract(source: PdfSource): Promise<Extraction> {
  const pdf = await openPdf(source);
  try {
    return await extractFrom(pdf, source);
  } finally {
    await pdf.destroy();
  }
}
