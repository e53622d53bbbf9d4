import { type Norms, widthOf } from './norms.js';
import { type Joint, jointBetween, UNSPACED_CHARACTER } from './phrasing.js';

interface Piece {
  text: string;
  from: number;
  to: number;
}

/** A word of a plain text, which no break enters. */
export interface Atom extends Piece {
  /** Where it starts and ends if the whole text is set on one line. */
  left: number;
  right: number;
  /** With the atom before it. */
  joint: Joint;
}

let segmenter: Intl.Segmenter | undefined;

function piecesOf(plain: string): Piece[] {
  const pieces: Piece[] = [];
  // A bound on the run keeps the segmenter, whose time grows with the square of its input, quick.
  for (const { 0: run, index } of plain.matchAll(/[^ \u3000\u200b]{1,500}/gu)) {
    if (!UNSPACED_CHARACTER.test(run)) {
      pieces.push({ text: run, from: index, to: index + run.length });
      continue;
    }
    segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    for (const { segment, index: offset } of segmenter.segment(run)) {
      const [from, last] = [index + offset, pieces.at(-1)];
      const isLatinRun = last && offset > 0 && !UNSPACED_CHARACTER.test(last.text + segment);
      if (isLatinRun) Object.assign(last, { text: last.text + segment, to: from + segment.length });
      else pieces.push({ text: segment, from, to: from + segment.length });
    }
  }
  return pieces;
}

export function atomsOf(plain: string, language: string, norms: Norms): Atom[] {
  let width = 0;
  return piecesOf(plain).map(({ text, from, to }, index, pieces) => {
    const before = pieces[index - 1];
    const left = width + widthOf(plain.slice(before?.to ?? from, from), norms);
    width = left + widthOf(text, norms);
    const joint = before ? jointBetween(before.text, text, language) : 'plain';
    // Scripts without spaces between words put one between phrases.
    const spaced =
      before && before.to < from && UNSPACED_CHARACTER.test(before.text) && UNSPACED_CHARACTER.test(text);
    return { text, from, to, left, right: width, joint: spaced && joint === 'plain' ? 'clause' : joint };
  });
}
