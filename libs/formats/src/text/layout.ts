import type { Document, UnitKind } from '#contracts';
import { catalogueEntry, markBoilerplate } from './gutenberg.js';
import { isHeading, isTitleLike } from './headings.js';
import { cutsOf, isWrapped, type Line, linesOf, LIST_MARKER, printLines, usualWidth } from './lines.js';
import { gapBetween, hasWords } from './words.js';

export interface Paragraph {
  lines: Line[];
  /** Unwrapped. The line ends that remain are meant. */
  text: string;
  wrapped: boolean;
  kind: UnitKind | 'wordless';
}

/** Lines with no blank one among them, or the lines between such blocks. */
export interface Block {
  role: 'text' | 'blank' | 'boilerplate';
  lines: Line[];
  paragraphs: Paragraph[];
}

interface Layout {
  blocks: Block[];
  /** The column that prose is wrapped at, if it is. */
  margin: number | undefined;
  about: Pick<Document, 'title' | 'author' | 'language'>;
}

/** Chapters do not follow each other with nothing between, so a longer run of headings is a table of contents. */
const LONGEST_HEADING_RUN = 3;

/** Prose that was edited after it was wrapped has short lines among its full ones. */
function breaksMidSentence(lines: Line[]): boolean {
  return lines.some(
    (line, at) =>
      line.text.length >= 60 &&
      /[\p{L},]$/u.test(line.text.slice(-1)) &&
      /^(?:\p{Ll}|I$)/u.test(lines[at + 1]?.text ?? ''),
  );
}

function paragraphOf(lines: Line[]): Paragraph {
  const hanging = LIST_MARKER.test(lines[0]?.text ?? '') && lines[0]?.indent !== lines[1]?.indent;
  const wrapped = lines.length > 1 && (hanging || isWrapped(lines) || breaksMidSentence(lines));
  const gapAfter = (line: Line, next?: Line) =>
    !next ? '' : wrapped ? gapBetween(line.text, next.text) : '\n';
  const text = lines.map((line, at) => line.text + gapAfter(line, lines[at + 1])).join('');
  const kind = !hasWords(text) ? 'wordless' : lines.length > 1 && !wrapped ? 'verse' : 'paragraph';
  return { lines, text, wrapped, kind };
}

function paragraphsOf(lines: Line[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let from = 0;
  [...cutsOf(lines), true].forEach((cut, at) => {
    if (cut) paragraphs.push(paragraphOf(lines.slice(from, (from = at + 1))));
  });
  return paragraphs;
}

function blocksOf(lines: Line[]): Block[] {
  const boilerplate = markBoilerplate(lines);
  const blocks: Block[] = [];
  lines.forEach((line, at) => {
    const role = boilerplate[at] ? 'boilerplate' : line.text ? 'text' : 'blank';
    const last = blocks.at(-1);
    if (last?.role === role) last.lines.push(line);
    else blocks.push({ role, lines: [line], paragraphs: [] });
  });
  for (const block of blocks) if (block.role === 'text') block.paragraphs = paragraphsOf(block.lines);
  return blocks;
}

export function isUnderline(paragraph: Paragraph | undefined): boolean {
  return /^(?:={3,}|-{3,}|~{3,})$/.test(paragraph?.text ?? '');
}

function markHeadings(blocks: Block[]): void {
  const gaps = blocks.filter(({ role }) => role === 'blank').map(({ lines }) => lines.length);
  const usualGap = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? 0;
  let run: Paragraph[] = [];
  const endRun = () => {
    for (const heading of run.length > LONGEST_HEADING_RUN ? run.slice(-1) : run) heading.kind = 'heading';
    run = [];
  };
  blocks.forEach(({ paragraphs }, index) => {
    const above = blocks[index - 1];
    const spaced = paragraphs.length === 1 && above?.role === 'blank' && above.lines.length > usualGap;
    paragraphs.forEach((paragraph, at) => {
      if (paragraph.kind === 'wordless') return;
      if (isHeading(paragraph.text, spaced || isUnderline(paragraphs[at + 1]))) run.push(paragraph);
      else endRun();
    });
  });
  endRun();
}

function titlePage([first, second]: Paragraph[]): Layout['about'] {
  if (!first || !second || !isTitleLike(first.text)) return {};
  const author = /^(?:[Bb]y|[Pp]or|[Pp]ar|[Vv]on) (\p{Lu}.{2,60})$/u.exec(second.text)?.[1];
  return isHeading(first.text, false) && /\d|\b[IVX]+\b/.test(first.text)
    ? {}
    : { title: first.text, author };
}

export function layoutOf(text: string): Layout {
  const blocks = blocksOf(linesOf(text));
  markHeadings(blocks);
  const paragraphs = blocks.flatMap((block) => block.paragraphs).filter(({ kind }) => kind !== 'wordless');
  const broken = paragraphs.flatMap(({ wrapped, lines }) => (wrapped ? lines.slice(0, -1) : []));
  const longLines = paragraphs.filter(({ lines }) => lines.some((line) => line.text.length > 160));
  const header = blocks[0]?.role === 'boilerplate' ? blocks[0] : undefined;
  return {
    blocks,
    margin: broken.length > longLines.length ? usualWidth(broken) : undefined,
    about: header ? catalogueEntry(printLines(header.lines)) : titlePage(paragraphs),
  };
}
