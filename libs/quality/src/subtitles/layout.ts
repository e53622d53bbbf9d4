import { type InlinePart, parseInline, plainText, printInline } from '#contracts';
import { atomsOf } from './atoms.js';
import { flattenCue } from './flatten.js';
import { type Norms, normsOf, widthOf } from './norms.js';
import type { Joint } from './phrasing.js';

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

/** The stretches of the plain text, spaces or nothing, that become line breaks. */
function bestBreaks(plain: string, language: string, norms: Norms): { from: number; to: number }[] {
  const places = atomsOf(plain, language, norms).map((atom) => ({ atom, total: Infinity, lineStart: 0 }));
  places.forEach((last, end) => {
    for (let start = end, first = places[start]; first; first = places[--start]) {
      const share = (last.atom.right - first.atom.left) / norms.lineLength;
      if (share > 1 && start < end) break;
      const shape =
        share ** 2 + (start === end ? LONE_WORD_COST : 0) + (start === 0 ? share * TOP_LINE_COST : 0);
      const total = (places[start - 1]?.total ?? 0) + BREAK_COST[first.atom.joint] + LINE_COST + shape;
      if (total < last.total) Object.assign(last, { total, lineStart: start });
    }
  });

  const gaps = [];
  for (let start = places.at(-1)?.lineStart ?? 0; start > 0; start = places[start - 1]?.lineStart ?? 0) {
    gaps.push({ from: places[start - 1]?.atom.to ?? 0, to: places[start]?.atom.from ?? 0 });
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
