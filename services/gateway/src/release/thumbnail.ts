const [WIDTH, HEIGHT] = [1280, 720];

/** A person's picture, fitted to a thumbnail as JPEG. */
export async function thumbnailFrom(base64: string): Promise<Uint8Array> {
  const [{ createCanvas }, { openPicture }] = await Promise.all([
    import('@napi-rs/canvas'),
    import('#providers/production/picture'),
  ]);
  const picture = await openPicture(Buffer.from(base64, 'base64'), 'thumbnail');
  const scale = Math.min(WIDTH / picture.width, HEIGHT / picture.height);
  const [wide, high] = [picture.width * scale, picture.height * scale];
  const canvas = createCanvas(WIDTH, HEIGHT);
  canvas.getContext('2d').drawImage(picture, (WIDTH - wide) / 2, (HEIGHT - high) / 2, wide, high);
  return canvas.encode('jpeg', 90);
}
