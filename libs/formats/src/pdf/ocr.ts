import { baseLanguage, groupBy, knownTag } from '#contracts';
import { execa } from 'execa';
import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { plainCharacters, UNSPACED } from './characters.js';
import { faceOf } from './faces.js';
import { areaOf, heightOf, transformed, widthOf, type Box } from './geometry.js';
import type { Figure, Frame, Span } from './page.js';
import { render } from './render.js';
import { median, sum } from './sequences.js';
import { ASCENT, DESCENT, frameOf, runsRightToLeft } from './text-layer.js';

const SCALE = 300 / 72;
const TIMEOUT_MS = 300_000;
/** Tesseract's confidence, out of 100: a sound page, and a line that is only specks. */
const SOUND = 70;
const NOISE = 35;
/** Each language slows recognition. */
const MAX_LANGUAGES = 4;

export interface Scan {
  frame: Frame;
  spans: Span[];
  figures: Figure[];
  confidence: number;
  /** Lines that Tesseract could not make out. */
  illegible: string[];
}

/** Tesseract's `-l` argument for a language, or undefined where Tesseract cannot read anything. */
export async function ocrLanguages(language: string | undefined): Promise<string | undefined> {
  const { stdout, failed } = await execa('tesseract', ['--list-langs'], { reject: false });
  if (failed) return undefined;
  const installed = stdout
    .split(/\r?\n/)
    .filter((name) => /^[a-z]{3}(_\w+)?$/.test(name) && !/^(osd|equ)/.test(name));
  const named = (tag: string) =>
    installed.filter(
      (name) => baseLanguage(knownTag(name.slice(0, 3).replace('chi', 'zh')) ?? '') === baseLanguage(tag),
    );
  const choices = [
    named(language ?? 'und'),
    installed.length <= MAX_LANGUAGES ? installed : named('en'),
    installed,
  ];
  return choices
    .find((choice) => choice.length > 0)
    ?.slice(0, MAX_LANGUAGES)
    .join('+');
}

interface Word extends Box {
  line: string;
  confidence: number;
  text: string;
}

/** In Tesseract's TSV, a row of level 5 is a word, or a picture if it has no text. */
function parseWords(tsv: string, scale: number): Word[] {
  const rows = tsv.split(/\r?\n/).map((row) => row.split('\t'));
  return rows
    .filter(([level]) => level === '5')
    .map((cells) => {
      const [left = 0, top = 0, width = 0, height = 0] = cells
        .slice(6, 10)
        .map((cell) => Number(cell) / scale);
      const text = plainCharacters(cells[11] ?? '').trim();
      const box = { left, top, right: left + width, bottom: top + height };
      return { ...box, text, line: cells.slice(2, 5).join(), confidence: Number(cells[10]) };
    });
}

function confidenceOf(words: readonly Word[]): number {
  return (
    sum(words, (word) => word.confidence * word.text.length) / (sum(words, (word) => word.text.length) || 1)
  );
}

/** Heights of words vary with their letters, so a line has the page's usual size unless it is clearly larger. */
function spansOf(lines: readonly Word[][]): Span[] {
  const heightOfLine = (line: readonly Word[]) => median(line.map(heightOf));
  const usual = median(lines.map(heightOfLine));
  return lines.flatMap((line) => {
    const size = Math.round((heightOfLine(line) > 1.6 * usual ? heightOfLine(line) : usual) / ASCENT);
    const baseline = median(line.map((word) => word.bottom));
    const height = { top: baseline - ASCENT * size, bottom: baseline + DESCENT * size };
    return line.map(({ left, right, text }, index) => {
      const spaced = !UNSPACED.test(text);
      // Tesseract has found the line, so a loose space in it is no gutter.
      const next = line[index + 1]?.left ?? right;
      const reach = next > right && next - right < 2 * size ? next - (spaced ? size / 4 : 0) : right;
      return { ...faceOf(''), ...height, left, right: reach, text, size, baseline, spaced };
    });
  });
}

async function scanAt(page: PDFPageProxy, rotation: number, languages: string): Promise<Scan> {
  const upright = frameOf(page, rotation % 360, false);
  const { canvas, scale } = await render(page, upright, upright.box, SCALE);
  const dpi = String(Math.round(scale * 72));
  const { stdout } = await execa('tesseract', ['stdin', 'stdout', '-l', languages, '--dpi', dpi, 'tsv'], {
    input: await canvas.encode('jpeg', 95),
    timeout: TIMEOUT_MS,
    // Its threads cost more than they save.
    env: { OMP_THREAD_LIMIT: '1' },
  });
  const parsed = parseWords(stdout, scale);
  const frame = frameOf(page, upright.rotation, runsRightToLeft(parsed));
  const found = frame.mirrored
    ? parsed.map((word) => ({ ...word, ...transformed(word, [-1, 0, 0, 1, frame.box.right, 0]) }))
    : parsed;
  const words = found.filter((word) => word.text);
  const lines = [...groupBy(words, (word) => word.line).values()];
  const isPicture = (word: Word) =>
    !word.text && areaOf(word) > areaOf(frame.box) / 50 && Math.min(widthOf(word), heightOf(word)) > 40;
  // Tesseract turns sideways text by itself, but then reports its words as tall boxes.
  const sideways = sum(words, heightOf) > 1.5 * sum(words, widthOf);
  return {
    frame,
    spans: spansOf(lines.filter((line) => confidenceOf(line) >= NOISE)),
    figures: found.filter(isPicture).map((box) => ({ ...box, scale: 2, labels: [] })),
    confidence: confidenceOf(words) / (sideways ? 2 : 1),
    illegible: lines
      .filter((line) => confidenceOf(line) < NOISE)
      .map((line) => line.map((word) => word.text).join(' ')),
  };
}

export const isDoubtful = (scan: Scan): boolean => scan.confidence < SOUND;

/** Reads a page from its picture, turning it if it reads badly. */
export async function recognise(page: PDFPageProxy, languages: string): Promise<Scan> {
  let best = await scanAt(page, page.rotate, languages);
  for (const turn of [90, 270, 180]) {
    if (!isDoubtful(best) || best.spans.length + best.illegible.length === 0) break;
    const turned = await scanAt(page, page.rotate + turn, languages);
    if (turned.confidence > best.confidence + 15) best = turned;
  }
  return best;
}
