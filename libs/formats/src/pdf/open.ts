import { BadInput, messageOf } from '#contracts';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocument, VerbosityLevel, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Source } from '../format.js';

const MAX_MEGABYTES = 1024;
const MAX_PAGES = 10_000;
/** An A3 page scanned at 1,200 dots an inch has fewer. */
const MAX_IMAGE_PIXELS = 300_000_000;
/** Some programs pad a file after its end marker. */
const TAIL_BYTES = 65_536;

export function damaged(name: string, cause: string): BadInput {
  return new BadInput(`${name} is a damaged PDF (${cause.replace(/\.$/, '')}); download or export it again.`);
}

function dataFolder(name: string): string {
  return `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/${name}/`;
}

/** The caller destroys the document. */
export async function openPdf({ name, bytes }: Source): Promise<PDFDocumentProxy> {
  if (bytes.length > MAX_MEGABYTES * 2 ** 20)
    throw new BadInput(`${name} is over the limit of ${MAX_MEGABYTES} MB for a PDF; split it into parts.`);
  // pdf.js would show what is left of a file that was cut short, and say nothing.
  if (!Buffer.from(bytes.subarray(-TAIL_BYTES)).includes('%%EOF')) throw damaged(name, 'its end is missing');
  const task = getDocument({
    // A copy, as pdf.js takes the buffer away from its owner.
    data: new Uint8Array(bytes),
    cMapUrl: dataFolder('cmaps'),
    standardFontDataUrl: dataFolder('standard_fonts'),
    wasmUrl: dataFolder('wasm'),
    iccUrl: dataFolder('iccs'),
    maxImageSize: MAX_IMAGE_PIXELS,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await task.promise;
    if (pdf.numPages <= MAX_PAGES) return pdf;
    throw new BadInput(
      `${name} has ${pdf.numPages} pages, over the limit of ${MAX_PAGES}; split it into parts.`,
    );
  } catch (error) {
    await task.destroy();
    if (error instanceof BadInput) throw error;
    if (error instanceof Error && error.name === 'PasswordException')
      throw new BadInput(`${name} needs a password; open it, save a copy without one, and give that copy.`);
    throw damaged(name, messageOf(error));
  }
}
