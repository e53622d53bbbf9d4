import { BadInput } from '#contracts';
import { detectFormat, readSource } from '#formats';
import { describe, expect, it } from '@jest/globals';
import { createCanvas } from '@napi-rs/canvas';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { describeWith } from '../../support/programs.js';
import harbour from '../samples/pdf/harbour.js';
import { image, lines, makePdf, text } from './make-pdf.js';

async function refusalOf(source) {
  const error = await readSource(source).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BadInput);
  return error.message;
}

/** A PDF whose second page is a picture of these lines. */
async function scanOf(sentences, rotation = 0) {
  const { bytes } = makePdf([lines(60, 300, sentences, { size: 14 })], { natural: true });
  const pdf = await getDocument({
    data: bytes,
    standardFontDataUrl: 'node_modules/pdfjs-dist/standard_fonts/',
  }).promise;
  const page = await pdf.getPage(1);
  const viewport = page.getViewport({ scale: 2, rotation });
  const canvas = createCanvas(viewport.width, viewport.height);
  await page.render({ canvas, viewport }).promise;
  await pdf.destroy();
  const jpeg = { bytes: await canvas.encode('jpeg'), width: canvas.width, height: canvas.height };
  return makePdf([[text(60, 300, 'A typed page.')], ['600 0 0 800 0 0 cm /scan Do']], { jpeg });
}

describe('reading a PDF', () => {
  it('gives the reading of an EPUB that stands in for it', async () => {
    const reading = await readSource(harbour);
    const { format, units, exclusions, notices } = reading.document;
    expect(format).toBe('pdf');
    expect(detectFormat(reading.rebuilt).id).toBe('epub');
    expect(units.map((unit) => unit.text)).toContain('Nobody slept that <1>long</1> night.');
    expect(exclusions).toContainEqual({ reason: 'page number', text: '1' });
    expect(notices[0]).toMatch(/layout/);
    expect(reading.visibleText()).toMatch(/the fishermen hauled[^]*\n1$/);
  });

  it('lists each mend under its unit', async () => {
    const { units, mends } = (await readSource(makePdf([[text(60, 200, ['Pay 1', -120, '2 now.'])]])))
      .document;
    const unit = units.find((each) => each.text === 'Pay 12 now.').id;
    expect(mends).toEqual([{ unit, before: 'Pay 1 2 now.', after: 'Pay 12 now.' }]);
  });

  it('passes over a blank page, and says so', async () => {
    const { notices } = (await readSource(makePdf([[text(60, 300, 'Some words.')], []]))).document;
    expect(notices).toContain('Nothing was found on page 2.');
  });
});

describe('refusing a PDF', () => {
  it('names a password', async () => {
    const key = `<${'ab'.repeat(32)}>`;
    const trailer = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
    expect(await refusalOf(makePdf([[text(60, 300, 'Secret')]], { trailer }))).toMatch(/needs a password/);
  });

  it.each([
    ['cut short', harbour.bytes.subarray(0, -200)],
    ['not a PDF inside', Buffer.from('%PDF-1.4\nnothing here\n%%EOF')],
  ])('names the damage of one that is %s', async (_, bytes) => {
    expect(await refusalOf({ name: 'a.pdf', bytes })).toMatch(/a.pdf is a damaged PDF/);
  });

  it('never succeeds with nothing', async () => {
    expect(await refusalOf(makePdf([[], []]))).toMatch(/has no text/);
  });

  it('states the limit on pages', async () => {
    expect(await refusalOf(makePdf(Array(10_001).fill([])))).toMatch(/10001 pages, over the limit of 10000/);
  });

  it('names the pages that need OCR, and what to install', async () => {
    const picture = [image(0, 0, 600, 800)];
    const path = process.env.PATH;
    process.env.PATH = '';
    try {
      const message = await refusalOf(makePdf([picture, picture, [text(60, 300, 'Words')], picture]));
      expect(message).toMatch(/no text layer on pages 1–2, 4 and needs OCR; install Tesseract/);
    } finally {
      process.env.PATH = path;
    }
  });
});

describeWith(['tesseract'], 'OCR', () => {
  const sentences = ['The boats came in before the storm, and the men', 'hauled them high up the beach.'];

  it.each([0, 180])('reads a page that was scanned at %i degrees', async (rotation) => {
    const { units, notices } = (await readSource(await scanOf(sentences, rotation))).document;
    expect(units.map((unit) => unit.text)).toEqual(
      expect.arrayContaining(['A typed page.', sentences.join(' ')]),
    );
    expect(notices.join()).toMatch(/OCR .* read page 2/);
  });
});
