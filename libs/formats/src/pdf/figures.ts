import type { Mark } from './drawings.js';
import { areaOf, boxAround, heightOf, intersection, isNear, padded, widthOf, type Box } from './geometry.js';
import { textOf } from './lines.js';
import type { Figure, Phrase } from './page.js';
import { sum } from './sequences.js';

/** In points: marks this close belong together, and anything smaller is an ornament. */
const REACH = 6;
const SMALLEST = 24;
/** Bounds the work on a page of scattered marks, such as a map. */
const MAX_CLUSTERS = 400;
const DRAWING_SCALE = 2;

export const CAPTION =
  /^(?:fig|tab|abb|plate|chart|exhibit|listing|cuadro|рис|табл|图|圖|図|表)\p{L}{0,9}\.? ?(?:\d|[IVX]+\b)/iu;

interface Cluster extends Box {
  drawn: boolean;
  straight: number;
  scale: number;
}

function clustersOf(marks: readonly Mark[]): Cluster[] {
  let clusters: Cluster[] = [];
  for (const mark of marks) {
    const straight = mark.kind === 'straight' ? 1 : 0;
    let grown: Cluster = { ...mark, drawn: !straight, straight, scale: mark.scale ?? DRAWING_SCALE };
    const reach = clusters.length > MAX_CLUSTERS ? 10 * REACH : REACH;
    for (let before = -1; before !== clusters.length;) {
      before = clusters.length;
      clusters = clusters.filter((other) => {
        if (!isNear(grown, other, reach)) return true;
        grown = {
          ...boxAround([grown, other]),
          drawn: grown.drawn || other.drawn,
          straight: grown.straight + other.straight,
          scale: Math.max(grown.scale, other.scale),
        };
        return false;
      });
    }
    clusters.push(grown);
  }
  return clusters;
}

const isInside = (phrase: Phrase, box: Box) => areaOf(intersection(phrase, box)) > areaOf(phrase) / 2;

/** The share of a box that text covers. A frame or a tint lies behind much text; an illustration has little. */
function inked(box: Box, phrases: readonly Phrase[]): number {
  return sum(phrases, (phrase) => areaOf(intersection(phrase, box))) / (areaOf(box) || 1);
}

function isLabel(phrase: Phrase, figure: Box): boolean {
  const text = textOf(phrase.spans);
  if (CAPTION.test(text) || phrase.size > 14) return false;
  if (isInside(phrase, figure)) return text.length < 50;
  return isNear(phrase, figure, phrase.size) && text.length < 12 && !/\p{L}{4}|^\(\w\)/u.test(text);
}

function isIllustration(cluster: Cluster, phrases: readonly Phrase[]): boolean {
  if (Math.min(widthOf(cluster), heightOf(cluster)) < SMALLEST) return false;
  const inside = phrases.filter((phrase) => isInside(phrase, cluster));
  if (cluster.drawn) return inked(cluster, inside) < 0.15;
  // Straight lines alone make a bar chart or a grid, unless they rule a table.
  return (
    cluster.straight >= 8 &&
    inked(cluster, inside) < 0.025 &&
    !inside.some((phrase) => /\p{L}{4}/u.test(textOf(phrase.spans)))
  );
}

/** Finds a page's pictures and drawings, and hands each the words that are written on it. */
export function findFigures(marks: readonly Mark[], phrases: readonly Phrase[], page: Box): Figure[] {
  const isBackdrop = (mark: Mark) =>
    mark.kind === 'straight'
      ? widthOf(mark) > 0.65 * widthOf(page) || heightOf(mark) > 0.65 * heightOf(page)
      : areaOf(mark) > areaOf(page) / 50 && inked(mark, phrases) > 0.1;
  const taken = new Set<Phrase>();
  return clustersOf(marks.filter((mark) => !isBackdrop(mark)))
    .filter((cluster) => isIllustration(cluster, phrases))
    .map((cluster) => {
      // On a cover or a slide, the words are the page's text.
      const fillsPage = areaOf(cluster) > 0.8 * areaOf(page);
      const caption = phrases.find((each) => isInside(each, cluster) && CAPTION.test(textOf(each.spans)));
      const inCaption = (each: Phrase) =>
        caption !== undefined && Math.abs(each.top - caption.top - caption.size) < 1.5 * caption.size;
      const labels = fillsPage
        ? []
        : phrases.filter((each) => !taken.has(each) && !inCaption(each) && isLabel(each, cluster));
      for (const label of labels) taken.add(label);
      const box = boxAround([padded(cluster, 1), ...labels.map((label) => padded(label, 2))]);
      return { ...intersection(box, page), scale: cluster.scale, labels };
    });
}
