import { createCanvas, type Canvas, type ImageData } from '@napi-rs/canvas';
import { AnnotationMode, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { areaOf, boxAround, heightOf, widthOf, type Box } from './geometry.js';
import type { Figure, Frame } from './page.js';

export interface Image {
  bytes: Uint8Array;
  mediaType: string;
}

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
    canvas,
    viewport: page.getViewport({ scale, rotation: frame.rotation }),
    transform: [1, 0, 0, 1, -left * scale, -box.top * scale],
    annotationMode: AnnotationMode.DISABLE,
  }).promise;
  return { canvas, scale };
}

function isPhotograph({ data }: ImageData): boolean {
  const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  const colours = new Set<number | undefined>();
  for (let at = 0; at < pixels.length; at += Math.ceil(pixels.length / 10_000)) colours.add(pixels[at]);
  return colours.size > PHOTO_COLOURS;
}

async function encode(pixels: ImageData): Promise<Image> {
  const canvas = createCanvas(pixels.width, pixels.height);
  canvas.getContext('2d').putImageData(pixels, 0, 0);
  return isPhotograph(pixels)
    ? { bytes: await canvas.encode('jpeg', 88), mediaType: 'image/jpeg' }
    : { bytes: await canvas.encode('png'), mediaType: 'image/png' };
}

/** The page is drawn once, and its figures are cut out of it. */
export async function picturesOf(
  page: PDFPageProxy,
  frame: Frame,
  figures: readonly Figure[],
): Promise<Image[]> {
  const all = boxAround(figures);
  const finest = figures.reduce((most, figure) => Math.max(most, figure.scale), 1);
  const { canvas, scale } = await render(page, frame, all, Math.min(finest, MAX_FIGURE_SCALE));
  const cut = (figure: Figure) => {
    const x = frame.mirrored ? all.right - figure.right : figure.left - all.left;
    const pixels = (points: number) => Math.floor(points * scale);
    const [width, height] = [pixels(widthOf(figure)) || 1, pixels(heightOf(figure)) || 1];
    return canvas.getContext('2d').getImageData(pixels(x), pixels(figure.top - all.top), width, height);
  };
  return Promise.all(figures.map((figure) => encode(cut(figure))));
}
