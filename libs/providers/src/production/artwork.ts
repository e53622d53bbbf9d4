import { type Canvas, createCanvas, type Image, type SKRSContext2D } from '@napi-rs/canvas';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Box, letter, type Lettering } from './lettering.js';
import { openPicture } from './picture.js';

export interface ArtworkPlan extends Lettering {
  /** A cover that is given, the book's own, or generated. Without one, the title is typeset. */
  picture?: Uint8Array;
  /** Sets the title on the square cover too, for a picture that has no lettering. */
  titled?: boolean;
}

/** The paths of three JPEG files. */
export interface Artwork {
  /** 1400x1400, for the audiobook. */
  cover: string;
  /** 1920x1080, for the video. */
  frame: string;
  /** 1280x720. */
  thumbnail: string;
}

const GROUND = '#1d2635';
const RULE = '#d9b872';
const QUALITY = 88;

/** Whole and in its own proportions. White lies behind it, as it would on a page. */
function fitPicture(context: SKRSContext2D, picture: Image, box: Box): void {
  const scale = Math.min(box.width / picture.width, box.height / picture.height);
  const [width, height] = [Math.round(picture.width * scale), Math.round(picture.height * scale)];
  const [x, y] = [Math.round(box.x + (box.width - width) / 2), Math.round(box.y + (box.height - height) / 2)];
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  context.fillRect(x, y, width, height);
  context.drawImage(picture, x, y, width, height);
}

function compose(width: number, height: number, plan: ArtworkPlan, picture: Image | undefined): Canvas {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  const part = (left: number, top: number, right: number, bottom: number): Box => ({
    x: left * width,
    y: top * height,
    width: (right - left) * width,
    height: (bottom - top) * height,
  });
  context.fillStyle = GROUND;
  context.fillRect(0, 0, width, height);
  if (!picture) {
    const inset = height / 20;
    Object.assign(context, { strokeStyle: RULE, lineWidth: height / 300 });
    context.strokeRect(inset, inset, width - 2 * inset, height - 2 * inset);
    letter(context, plan, part(0.12, 0.14, 0.88, 0.86));
  } else if (width > height) {
    fitPicture(context, picture, part(0.04, 0.07, 0.46, 0.93));
    letter(context, plan, part(0.5, 0.15, 0.95, 0.85));
  } else if (plan.titled) {
    fitPicture(context, picture, part(0, 0.04, 1, 0.66));
    letter(context, plan, part(0.06, 0.68, 0.94, 0.98));
  } else fitPicture(context, picture, part(0, 0, 1, 1));
  return canvas;
}

/** Writes cover.jpg, frame.jpg and thumbnail.jpg in the folder. */
export async function makeArtwork(plan: ArtworkPlan, folder: string): Promise<Artwork> {
  const picture = plan.picture && (await openPicture(plan.picture, 'cover'));
  async function draw(name: keyof Artwork, width: number, height: number): Promise<string> {
    const path = join(folder, `${name}.jpg`);
    await writeFile(path, await compose(width, height, plan, picture).encode('jpeg', QUALITY));
    return path;
  }
  return {
    cover: await draw('cover', 1400, 1400),
    frame: await draw('frame', 1920, 1080),
    thumbnail: await draw('thumbnail', 1280, 720),
  };
}
