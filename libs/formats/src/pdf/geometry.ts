import { splitBefore } from './sequences.js';

/** In points from the corner where reading starts: pages are turned upright, and right-to-left ones mirrored. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const areaOf = (box: Box): number => Math.max(0, widthOf(box)) * Math.max(0, heightOf(box));

export function boxAround(boxes: readonly Box[]): Box {
  const around = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) {
    around.left = Math.min(around.left, box.left);
    around.top = Math.min(around.top, box.top);
    around.right = Math.max(around.right, box.right);
    around.bottom = Math.max(around.bottom, box.bottom);
  }
  return around;
}

/** Inside out where the two do not meet. */
export function intersection(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function isNear(a: Box, b: Box, reach: number): boolean {
  const shared = intersection(a, b);
  return widthOf(shared) >= -reach && heightOf(shared) >= -reach;
}

export function padded(box: Box, by: number): Box {
  return { left: box.left - by, top: box.top - by, right: box.right + by, bottom: box.bottom + by };
}

export type Matrix = readonly [number, number, number, number, number, number];

/** The transform that applies `inner`, then `outer`. */
export function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

export function transformed(box: Box, [a, b, c, d, e, f]: Matrix): Box {
  const [ax, bx, cy, dy] = [a * widthOf(box), b * widthOf(box), c * heightOf(box), d * heightOf(box)];
  const x = a * box.left + c * box.top + e;
  const y = b * box.left + d * box.top + f;
  return {
    left: x + Math.min(0, ax) + Math.min(0, cy),
    top: y + Math.min(0, bx) + Math.min(0, dy),
    right: x + Math.max(0, ax) + Math.max(0, cy),
    bottom: y + Math.max(0, bx) + Math.max(0, dy),
  };
}

/** Groups boxes that no horizontal line can part, from the top. */
export function bandsOf<T extends Box>(boxes: readonly T[]): T[][] {
  let bottom = -Infinity;
  return splitBefore(
    boxes.toSorted((a, b) => a.top - b.top),
    (box) => {
      const clear = box.top >= bottom;
      bottom = Math.max(bottom, box.bottom);
      return clear;
    },
  );
}

export interface Gap {
  left: number;
  right: number;
}

/** The empty stretches between boxes along the x axis. */
export function gapsBetween(boxes: readonly Gap[], narrowest: number): Gap[] {
  const gaps: Gap[] = [];
  let reached: number | undefined;
  for (const box of boxes.toSorted((a, b) => a.left - b.left)) {
    if (reached !== undefined && box.left - reached >= narrowest)
      gaps.push({ left: reached, right: box.left });
    reached = Math.max(reached ?? -Infinity, box.right);
  }
  return gaps;
}
