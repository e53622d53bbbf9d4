import { BadInput, isRightToLeft, scriptOf } from '#contracts';
import { GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Lettering {
  title: string;
  author?: string;
  language: string;
}

const SERIFS = ['Noto Serif', 'Georgia', 'DejaVu Serif', 'Times New Roman'];
/** The same character has another shape in each of these. */
const HAN_FORMS: Record<string, string> = { Jpan: 'JP', Kore: 'KR', Hans: 'SC', Hant: 'TC' };
const LEADING = 1.3;
const LONGEST_TEXT = 300;
const INK = { title: '#f6efe0', author: '#d9b872' };

/** The canvas falls back only to the families that are named, so all of them are. */
function familiesFor(language: string): string {
  const installed = GlobalFonts.families.map(({ family }) => family);
  if (installed.length === 0)
    throw new BadInput(
      'A cover needs a font, and none is installed; install some ("sudo apt-get install fonts-noto-core").',
    );
  const preferred = [
    ...SERIFS,
    `Noto Serif CJK ${HAN_FORMS[scriptOf(language) ?? ''] ?? 'SC'}`,
    'Noto Naskh Arabic',
  ];
  return [...preferred.filter((name) => installed.includes(name)), ...installed]
    .map((name) => JSON.stringify(name))
    .join();
}

/** The stretches between which a line may break: at spaces, and between the words of a script without them. */
function stretchesOf(text: string, language: string): string[] {
  const line = [...text.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  const shown = line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT).join('')}…` : line.join('');
  const stretches: string[] = [];
  let afterWord = false;
  for (const { segment, isWordLike = false } of new Intl.Segmenter(language, { granularity: 'word' }).segment(
    shown,
  )) {
    const before = stretches.at(-1);
    if (before === undefined || /[ 、。，：]$/.test(before) || (isWordLike && afterWord))
      stretches.push(segment);
    else stretches[stretches.length - 1] += segment;
    afterWord = isWordLike;
  }
  return stretches;
}

function wrap(context: SKRSContext2D, stretches: string[], width: number): string[] {
  const lines: string[] = [];
  for (const stretch of stretches) {
    const longer = `${lines.at(-1) ?? ''}${stretch}`;
    if (lines.length > 0 && context.measureText(longer.trim()).width <= width)
      lines[lines.length - 1] = longer;
    else lines.push(stretch);
  }
  return lines.map((line) => line.trim());
}

/** Sets the title over the author in the middle of the box, as large as they fit. */
export function letter(context: SKRSContext2D, { title, author = '', language }: Lettering, box: Box): void {
  const families = familiesFor(language);
  Object.assign(context, {
    textAlign: 'center',
    textBaseline: 'middle',
    direction: isRightToLeft(language) ? 'rtl' : 'ltr',
  });

  function fit(text: string, largest: number, height: number, ink: string) {
    const stretches = stretchesOf(text, language);
    for (let size = largest; ; size *= 0.88) {
      const font = (context.font = `${Math.round(size)}px ${families}`);
      const lines = wrap(context, stretches, box.width);
      const fits =
        lines.length * size * LEADING <= height &&
        lines.every((line) => context.measureText(line).width <= box.width);
      if (fits || size < largest / 6) return { font, lines, ink, step: size * LEADING };
    }
  }

  const main = fit(title, Math.min(box.width / 8, box.height / 4), box.height * 0.68, INK.title);
  const blocks = [main, fit(author, main.step * 0.45, box.height * 0.22, INK.author)].filter(
    ({ lines }) => lines.length > 0,
  );
  const gap = box.height * 0.08;
  let y =
    box.y +
    (box.height + gap - blocks.reduce((sum, { lines, step }) => sum + lines.length * step + gap, 0)) / 2;
  for (const { font, lines, ink, step } of blocks) {
    Object.assign(context, { font, fillStyle: ink });
    for (const line of lines)
      context.fillText(line, box.x + box.width / 2, (y += step) - step / 2, box.width);
    y += gap;
  }
}
