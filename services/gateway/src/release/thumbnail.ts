import { BadInput } from '#contracts';

const [WIDTH, HEIGHT] = [1280, 720];
const MOST_PIXELS = 50e6;

/** A person's picture, fitted to a thumbnail as JPEG. */
export async function thumbnailFrom(base64: string): Promise<Uint8Array> {
  const [{ createCanvas, loadImage }, { imageMeta }] = await Promise.all([
    import('@napi-rs/canvas'),
    import('image-meta'),
  ]);
  const bytes = Buffer.from(base64, 'base64');
  try {
    const { width = Infinity, height = Infinity } = imageMeta(bytes);
    if (width * height > MOST_PIXELS) throw new RangeError();
    const picture = await loadImage(bytes);
    const scale = Math.min(WIDTH / picture.width, HEIGHT / picture.height);
    const [wide, high] = [picture.width * scale, picture.height * scale];
    const canvas = createCanvas(WIDTH, HEIGHT);
    canvas.getContext('2d').drawImage(picture, (WIDTH - wide) / 2, (HEIGHT - high) / 2, wide, high);
    return await canvas.encode('jpeg', 90);
  } catch {
    throw new BadInput(
      `The thumbnail is not a picture of at most ${MOST_PIXELS / 1e6} million pixels; give a JPEG or PNG.`,
    );
  }
}
