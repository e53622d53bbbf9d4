import { BadInput } from '#contracts';
import { type Image, loadImage } from '@napi-rs/canvas';
import { imageMeta } from 'image-meta';

const MOST_PIXELS = 100e6;

export async function openPicture(bytes: Uint8Array, use: 'cover' | 'thumbnail'): Promise<Image> {
  const unreadable = new BadInput(
    `The ${use} is not a picture that can be read; give a JPEG, PNG or WebP file.`,
  );
  let size;
  try {
    size = imageMeta(bytes);
  } catch {
    throw unreadable;
  }
  // The canvas draws an SVG without its styles and photographs.
  if (size.type === 'svg') throw unreadable;
  if ((size.width ?? 0) * (size.height ?? 0) > MOST_PIXELS)
    throw new BadInput(`The ${use} has over ${MOST_PIXELS / 1e6} million pixels; give a smaller picture.`);
  return loadImage(Buffer.from(bytes)).catch(() => Promise.reject(unreadable));
}
