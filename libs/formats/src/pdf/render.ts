import { createCanvas, type Canvas } from '@napi-rs/canvas';
import { AnnotationMode, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { areaOf, heightOf, widthOf, type Box } from './geometry.js';
import type { Figure, Frame } from './page.js';

type RenderParameters = Parameters<PDFPageProxy['render']>[0];

const MAX_PIXELS = 20_000_000;
const MAX_FIGURE_SCALE = 300 / 72;
/** More colours than this in a sample make a photograph, which JPEG stores best. */
const PHOTO_COLOURS = 2000;

/** Draws a part of a page, at `wanted` pixels a point or as near as memory allows. */
export async function render(
  page: PDFPageProxy,
  frame: Frame,
  box: Box,
  wanted: number,
): Promise<{ canvas: Canvas; scale: number }> {
  const scale = Math.min(wanted, Math.sqrt(MAX_PIXELS / areaOf(box)));
  const left = frame.mirrored ? frame.box.right - box.right : box.left;
  const canvas = createCanvas(Math.ceil(widthOf(box) * scale), Math.ceil(heightOf(box) * scale));
  await page.render({
    canvas: canvas as unknown as RenderParameters['canvas'],
    viewport: page.getViewport({ scale, rotation: frame.rotation }),
    transform: [1, 0, 0, 1, -left * scale, -box.top * scale],
    annotationMode: AnnotationMode.DISABLE,
  }).promise;
  return { canvas, scale };
}

function isPhotograph(canvas: Canvas): boolean {
  const pixels = new Uint32Array(canvas.data().buffer);
  const colours = new Set<number | undefined>();
  for (let at = 0; at < pixels.length; at += Math.ceil(pixels.length / 10_000)) colours.add(pixels[at]);
  return colours.size > PHOTO_COLOURS;
}

export async function pictureOf(
  page: PDFPageProxy,
  frame: Frame,
  figure: Figure,
): Promise<{ bytes: Uint8Array; mediaType: string }> {
  const { canvas } = await render(page, frame, figure, Math.min(Math.max(figure.scale, 1), MAX_FIGURE_SCALE));
  return isPhotograph(canvas)
    ? { bytes: await canvas.encode('jpeg', 88), mediaType: 'image/jpeg' }
    : { bytes: await canvas.encode('png'), mediaType: 'image/png' };
}
