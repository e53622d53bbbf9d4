import { type InlinePart, parseInline, plainText, printInline } from '#contracts';
import { flattenCue } from './flatten.js';
import { type Norms, normsOf, widthOf } from './norms.js';
import { type Joint, jointBetween, UNSPACED_CHARACTER } from './phrasing.js';

/** A word of the plain text, which no line break enters. */
interface Atom {
  text: string;
  from: number;
  to: number;
}

/** Costs are set against the sum of the squares of the lines' widths, each as a share of a full line. */
const BREAK_COST: Record<Joint, number> = {
  sentence: -0.25,
  clause: -0.14,
  phrase: -0.05,
  plain: 0,
  bound: 0.2,
  forbidden: 1000,
};
const LINE_COST = 10;
const LONE_WORD_COST = 0.15;
/** Tips a tie towards a longer lower line. */
const TOP_LINE_COST = 0.05;

let wordSegmenter: Intl.Segmenter | undefined;

function atomsOf(plain: string): Atom[] {
  const atoms: Atom[] = [];
  // A bound on the run keeps the segmenter, whose time grows with the square of its input, quick.
  for (const { 0: run, index } of plain.matchAll(/[^ \u3000\u200b]{1,500}/gu)) {
    if (!UNSPACED_CHARACTER.test(run)) {
      atoms.push({ text: run, from: index, to: index + run.length });
      continue;
    }
    wordSegmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    for (const { segment, index: offset } of wordSegmenter.segment(run)) {
      const [from, last] = [index + offset, atoms.at(-1)];
      const isLatinRun = last && offset > 0 && !UNSPACED_CHARACTER.test(last.text + segment);
      if (isLatinRun) Object.assign(last, { text: last.text + segment, to: from + segment.length });
      else atoms.push({ text: segment, from, to: from + segment.length });
    }
  }
  return atoms;
}

/** The stretches of the plain text, spaces or nothing, that become line breaks. */
function bestBreaks(plain: string, language: string, norms: Norms): { from: number; to: number }[] {
  const atoms = atomsOf(plain);
  let width = 0;
  const places = atoms.map((atom, index) => {
    const before = atoms[index - 1];
    const left = (width += widthOf(plain.slice(before?.to ?? atom.from, atom.from), norms));
    width += widthOf(atom.text, norms);
    let joint = before && jointBetween(before.text, atom.text, language);
    // Scripts without spaces between words put one between phrases.
    if (before && joint === 'plain' && before.to < atom.from && UNSPACED_CHARACTER.test(before.text))
      joint = 'clause';
    const gap = { from: before?.to ?? 0, to: atom.from };
    return {
      left,
      right: width,
      gap,
      breakCost: joint ? BREAK_COST[joint] : 0,
      total: Infinity,
      lineStart: 0,
    };
  });

  places.forEach((last, end) => {
    for (let start = end, first = places[start]; first; first = places[--start]) {
      const share = (last.right - first.left) / norms.lineLength;
      if (share > 1 && start < end) break;
      const shape =
        share ** 2 + (start === end ? LONE_WORD_COST : 0) + (start === 0 ? share * TOP_LINE_COST : 0);
      const total = (places[start - 1]?.total ?? 0) + first.breakCost + LINE_COST + shape;
      if (total < last.total) Object.assign(last, { total, lineStart: start });
    }
  });

  const gaps = [];
  for (let start = places.at(-1)?.lineStart ?? 0; start > 0; start = places[start - 1]?.lineStart ?? 0) {
    gaps.push(places[start]?.gap ?? { from: 0, to: 0 });
  }
  return gaps.reverse();
}

function wrap(line: string, language: string, norms: Norms): string {
  const plain = plainText(line);
  if (widthOf(plain, norms) <= norms.lineLength) return line;
  const gaps = bestBreaks(plain, language, norms);
  const parts: InlinePart[] = [];
  let at = 0;
  let next = 0;
  const breakIfDue = () => {
    if (at !== gaps[next]?.to) return;
    parts.push({ type: 'text', text: '\n' });
    next++;
  };
  for (const part of parseInline(line)) {
    // A closing placeholder stays with the word before it, and any other goes with the next.
    if (part.type === 'open' || part.type === 'lone') breakIfDue();
    if (part.type !== 'text') parts.push(part);
    else {
      for (const character of part.text) {
        breakIfDue();
        if (at < (gaps[next]?.from ?? Infinity)) parts.push({ type: 'text', text: character });
        at += character.length;
      }
    }
  }
  return printInline(parts);
}

/**
 * Wraps a cue into as few lines as the language's line length allows, each speaker apart.
 * A cue that two lines cannot hold gets more, since a longer line would run off the picture.
 */
export function layOutCue(text: string, language: string): string {
  const norms = normsOf(language);
  return flattenCue(text)
    .split('\n')
    .map((line) => wrap(line, language, norms))
    .join('\n');
}
