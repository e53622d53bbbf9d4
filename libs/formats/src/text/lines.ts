import { endsSentence, namesDivision } from './headings.js';

export interface Line {
  indent: string;
  text: string;
  /** Trailing white space and the line end. */
  tail: string;
}

/** Invisible, at a line's end. They overrule the guesses below, where a translation would mislead them. */
const RUNS_ON = '\u200d';
const STOPS = '\u200b';

export const LIST_MARKER = /^(?:[-*+•·◦]|\d{1,3}[.)]|[a-z]\))\s+/;
const LONGEST_STANZA = 40;

export function linesOf(text: string): Line[] {
  return (text.match(/[^\r\n]*(?:\r\r\n|\r\n?|\n)|[^\r\n]+/g) ?? []).map((line) => {
    const content = line.trim();
    const start = content ? line.length - line.trimStart().length : 0;
    return { indent: line.slice(0, start), text: content, tail: line.slice(start + content.length) };
  });
}

export function printLines(lines: readonly Line[]): string {
  return lines.map(({ indent, text, tail }) => indent + text + tail).join('');
}

/** In columns, of which East Asian characters take two and combining accents none. */
function widthOf({ indent, text }: Line): number {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return indent.length + text.length + count(/[\u2e80-\ud7a3\uff01-\uff60]/g) - count(/[\u0300-\u036f]/g);
}

/** The width that most of these lines stay within. */
export function usualWidth(lines: readonly Line[]): number {
  return lines.map(widthOf).sort((a, b) => a - b)[Math.floor(lines.length * 0.8)] ?? 0;
}

/** For each line but the last, whether the next word would hardly have fitted on it. */
function fullness(lines: readonly Line[]): boolean[] {
  const width = usualWidth(lines.slice(0, -1));
  return lines.slice(0, -1).map((line, at) => {
    const word = /^\S{0,40}/.exec(lines[at + 1]?.text ?? '')?.[0] ?? '';
    return widthOf(line) + 1 + word.length > width * 0.85;
  });
}

/** Whether these lines are prose that was broken at a margin. */
export function isWrapped(lines: readonly Line[]): boolean {
  const broken = lines.slice(0, -1);
  const width = usualWidth(broken);
  if (width < 30 || width > 160 || usualWidth(lines) > 160) return false;
  const capitalised = lines.every(({ text }) => /^\P{L}*\p{Lu}/u.test(text) && /\p{Ll}/u.test(text));
  if (capitalised && (width < 60 || lines.length > 3)) return false;
  const full = fullness(lines);
  const open = full.filter((_, at) => !endsSentence(broken[at]?.text ?? ''));
  const runOn = open.filter(Boolean).length;
  const ragged = open.length - runOn;
  // Verse pauses at its line ends far more often than prose does by chance.
  const pauses = broken.filter(({ text }) => /\p{P}$/u.test(text.slice(-1))).length;
  if (width < 50) return runOn > 0 && ragged === 0 && pauses < broken.length / 3;
  if (broken.length <= 3 && width >= 60 && width <= 100 && full.every(Boolean)) return true;
  return runOn >= broken.length / 4 && ragged <= runOn / 2;
}

function guessCuts(lines: readonly Line[]): boolean[] {
  const wrapped = isWrapped(lines);
  const full = fullness(lines);
  const share = (test: (line: Line) => boolean) => lines.filter(test).length / lines.length;
  const isList = share(({ text }) => LIST_MARKER.test(text)) * lines.length > 1.5;
  const linePerParagraph =
    !wrapped &&
    (lines.length > LONGEST_STANZA ||
      share((line) => widthOf(line) > 100) > 0 ||
      share(({ text }) => endsSentence(text)) > 0.7);
  const isRule = ({ text }: Line) => !/[\p{L}\p{N}\u2060]/u.test(text);

  return full.map((isFull, at) => {
    const [line, next] = lines.slice(at, at + 2) as [Line, Line];
    if (linePerParagraph || isRule(line) || isRule(next)) return true;
    if (isList && LIST_MARKER.test(next.text)) return true;
    if (!isFull && lines.length > 3 && (namesDivision(line.text) || namesDivision(next.text))) return true;
    const indents = next.indent.length > line.indent.length && !LIST_MARKER.test(line.text);
    return wrapped && endsSentence(line.text) && !/^\p{Ll}/u.test(next.text) && (!isFull || indents);
  });
}

/** For each line of a block but the last, whether a paragraph ends with it. Only the block itself decides. */
export function cutsOf(block: readonly Line[]): boolean[] {
  if (block.length < 2) return [];
  const bare = block.map((line) => ({ ...line, text: line.text.replace(/[\u200b\u200d]$/, '') }));
  return guessCuts(bare).map((cut, at) => {
    const last = block[at]?.text.at(-1);
    return last === STOPS || (cut && last !== RUNS_ON);
  });
}

/** The lines of these paragraphs as one block, which `cutsOf` is sure to cut into the same paragraphs. */
export function blockOf(paragraphs: readonly Line[][]): Line[] {
  const lines = paragraphs.flat();
  const wanted = paragraphs.flatMap((each) => each.map((_, at) => at === each.length - 1));
  const cuts = cutsOf(lines);
  return lines.map((line, at) =>
    (cuts[at] ?? true) === wanted[at]
      ? line
      : { ...line, text: line.text.replace(/[\u200b\u200d]?$/, wanted[at] ? STOPS : RUNS_ON) },
  );
}
