import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFOperatorList } from 'pdfjs-dist/types/src/display/api.js';
import { heightOf, intersection, multiply, transformed, widthOf, type Box, type Matrix } from './geometry.js';
import type { Frame } from './page.js';
import type { Glyphs } from './spacing.js';

/** Something drawn that is not text. Tables and boxes are `straight`; illustrations are `curved` or `image`. */
export interface Mark extends Box {
  kind: 'image' | 'curved' | 'straight';
  /** An image's pixels a point. */
  scale?: number;
  /** The text drawn just before a path. */
  follows?: Glyphs | undefined;
}

const UNIT_SQUARE = { left: 0, top: 0, right: 1, bottom: 1 };
/** pdf.js packs a path as codes, each followed by its coordinates. */
const PATH = { moveTo: 0, lineTo: 1, close: 4 };

function isRectilinear(path: ArrayLike<number>): boolean {
  let [x, y] = [0, 0];
  for (let at = 0; at < path.length;) {
    const code = path[at++];
    if (code === PATH.close) continue;
    if (code !== PATH.moveTo && code !== PATH.lineTo) return false;
    const [toX, toY] = [path[at++] ?? 0, path[at++] ?? 0];
    if (code === PATH.lineTo && Math.min(Math.abs(toX - x), Math.abs(toY - y)) > 1.5) return false;
    [x, y] = [toX, toY];
  }
  return true;
}

function boxOf(corners: ArrayLike<number>): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = Array.from(corners);
  return { left, top, right, bottom };
}

export function glyphsOf({ fnArray, argsArray }: PDFOperatorList): Glyphs[] {
  return fnArray.flatMap((operator, index) =>
    operator === OPS.showText ? (argsArray[index] as [Glyphs]) : [],
  );
}

/** Follows the transform and the clip through a page's operators, to see where each mark lands. */
export function marksOf({ fnArray, argsArray }: PDFOperatorList, frame: Frame): Mark[] {
  const marks: Mark[] = [];
  let state = { matrix: frame.matrix, clip: frame.box };
  const saved: (typeof state)[] = [];
  let clipping = false;
  let follows: Glyphs | undefined;
  const visible = (box: Box) => intersection(transformed(box, state.matrix), state.clip);
  const transform = (by: Matrix) => (state = { ...state, matrix: multiply(state.matrix, by) });
  const addImage = (pixels: number) => {
    const [a, b] = state.matrix;
    marks.push({ ...visible(UNIT_SQUARE), kind: 'image', scale: pixels / Math.hypot(a, b) });
  };

  fnArray.forEach((operator, index) => {
    const args = argsArray[index] as unknown[];
    switch (operator) {
      case OPS.save:
        return saved.push(state);
      case OPS.paintFormXObjectBegin:
        saved.push(state);
        return args[0] && transform(args[0] as Matrix);
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
        return (state = saved.pop() ?? state);
      case OPS.transform:
        return transform(args as unknown as Matrix);
      case OPS.showText:
        return (follows = args[0] as Glyphs);
      case OPS.clip:
      case OPS.eoClip:
        return (clipping = true);
      case OPS.paintImageXObject:
        return addImage(args[1] as number);
      case OPS.paintInlineImageXObject:
      case OPS.paintImageMaskXObject:
        return addImage((args[0] as { width: number }).width);
      case OPS.constructPath: {
        const [paint, [path], corners] = args as [
          number,
          [ArrayLike<number> | null],
          ArrayLike<number> | null,
        ];
        if (path && corners) {
          const box = visible(boxOf(corners));
          if (paint !== OPS.endPath)
            marks.push({ ...box, kind: isRectilinear(path) ? 'straight' : 'curved', follows });
          if (clipping) state = { ...state, clip: box };
        }
        clipping = false;
        follows = undefined;
      }
    }
  });
  return marks.filter((mark) => widthOf(mark) >= 0 && heightOf(mark) >= 0);
}

/** The horizontal lines among the marks, with the upper and lower edges of boxes. */
export function rulesOf(marks: readonly Mark[]): Box[] {
  return marks
    .filter((mark) => mark.kind === 'straight' && widthOf(mark) > 10)
    .flatMap((mark) =>
      (heightOf(mark) < 3 ? [mark.top] : [mark.top, mark.bottom]).map((y) => ({
        ...mark,
        top: y,
        bottom: y,
      })),
    )
    .sort((a, b) => a.top - b.top);
}
