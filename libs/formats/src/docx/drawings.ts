import { counted, oneLine } from '#contracts';
import { squeeze } from '../proof.js';
import type { UnitList } from '../text/unit-list.js';
import { closest, descendants, textOf, valueOf, type XmlElement } from '../xml/index.js';
import { type Label, labelOf } from './drawing-text.js';
import type { Package, Part } from './package.js';

/** A chart with the shapes drawn on it, or a SmartArt diagram. */
export interface Drawing {
  part: Part;
  /** The parts that hold the diagram again, as it was last laid out. */
  copies: Part[];
}

const distinct = (parts: Part[]) => [...new Map(parts.map((part) => [part.path, part])).values()];

export function drawingsOf({ stories, related }: Package): Drawing[] {
  const copies = new Map<string, Part[]>();
  const parts = stories.flatMap((story) => {
    const charts = related(story, 'chart', 'chartEx');
    const diagrams = related(story, 'diagramData');
    const layouts = related(story, 'diagramDrawing');
    for (const diagram of diagrams) {
      const [link] = descendants(diagram.root, 'dataModelExt');
      const named = story.relationships.get((link && valueOf(link, 'relId')) ?? '')?.target;
      const own = layouts.filter(({ path }) => path === named).concat(related(diagram, 'diagramDrawing'));
      if (own.length > 0) copies.set(diagram.path, distinct(own));
    }
    return [...charts.flatMap((chart) => [chart, ...related(chart, 'chartUserShapes')]), ...diagrams];
  });
  return distinct(parts).map((part) => ({ part, copies: copies.get(part.path) ?? [] }));
}

/** Whether an element of a chart holds a name or a category, and not a number. */
function isTextValue(element: XmlElement): boolean {
  const { local, parent } = element;
  if (local === 'name') return parent?.local === 'trendline';
  if (local === 'pt') return parent?.parent?.local === 'strDim';
  return local === 'v' && !closest(element, (each) => /^num(?:Cache|Lit)$/.test(each.local));
}

/** The elements with a formula. Their values are copies of a workbook's cells, which Word fetches again. */
function cellReferencesIn({ root }: Part): Set<XmlElement | undefined> {
  const hasWorkbook = descendants(root, 'externalData').length > 0;
  return new Set(hasWorkbook ? descendants(root, 'f').map(({ parent }) => parent) : []);
}

/** For each shape of a laid-out diagram, the points whose text it shows, in their order. */
function pointsByShape({ root }: Part): Map<string | undefined, (string | undefined)[]> {
  const points = new Map<string | undefined, (string | undefined)[]>();
  const links = descendants(root, 'cxn').filter((link) => valueOf(link, 'type') === 'presOf');
  const orderOf = (link: XmlElement) => Number(valueOf(link, 'destOrd') ?? 0);
  for (const link of links.sort((a, b) => orderOf(a) - orderOf(b))) {
    const shape = valueOf(link, 'destId');
    points.set(shape, [...(points.get(shape) ?? []), valueOf(link, 'srcId')]);
  }
  return points;
}

/** The point or shape of a diagram, or the title of a chart, that a label is in. */
function holderOf({ element }: Label): XmlElement | undefined {
  return closest(element, (each) => each.local === 'title' || !!valueOf(each, 'modelId'));
}

/** Gives each copy the unit of the label that it repeats. Where several read the same, its place decides. */
function linkCopies(part: Part, originals: Label[], copies: Label[]): void {
  const points = pointsByShape(part);
  const idOf = (holder: XmlElement | undefined) => holder && valueOf(holder, 'modelId');
  const byText = new Map<string, Label[]>();
  for (const label of originals) {
    const text = squeeze(label.seen);
    if (!byText.get(text)?.push(label)) byText.set(text, [label]);
  }
  const taken = new Set<Label>();
  for (const copy of copies) {
    const [alike = [], holder] = [byText.get(squeeze(copy.seen)), holderOf(copy)];
    const placed = points
      .get(idOf(holder))
      ?.flatMap((point) => alike.filter((each) => idOf(holderOf(each)) === point));
    const candidates = placed?.length ? placed : alike.filter((each) => holderOf(each) === holder);
    const original = candidates.find((each) => !taken.has(each)) ?? candidates[0] ?? alike[0];
    if (original) taken.add(original);
    copy.unit = original?.unit;
  }
}

const MOST_NAMED = 5;

function noticeOf(left: ReadonlySet<string>): string {
  const named = [...left].slice(0, MOST_NAMED).map((text) => `"${text.slice(0, 40)}"`);
  const examples = named.join(', ') + (left.size > MOST_NAMED ? ', …' : '');
  return `Not translated: ${counted(left.size, 'label')} in charts or diagrams (${examples}). Change such labels in Word; those from a chart's workbook are under Edit Data.`;
}

/** Makes units of the text that can be changed safely, lists the rest, and says that it stays. */
export function enlistDrawings(drawings: Drawing[], list: UnitList): { labels: Label[]; notices: string[] } {
  const left = new Set<string>();
  function leave(reason: string, text: string): void {
    list.exclude(reason, text);
    if (/\p{L}/u.test(text)) left.add(oneLine(text));
  }
  const labels = drawings.flatMap(({ part, copies }) => {
    const references = cellReferencesIn(part);
    const originals: Label[] = [];
    const categories = new Map<string | undefined, number>();
    const repeats = copies.flatMap((copy) => descendants(copy.root, 'p').map((each) => labelOf(copy, each)));
    for (const element of descendants(part.root)) {
      const format = element.local === 'formatCode' ? textOf(element) : valueOf(element, 'formatCode');
      for (const [, words = ''] of format?.matchAll(/"([^"]*)"/g) ?? []) leave('number format', words);
      if (element.local !== 'p' && !isTextValue(element)) continue;
      const label = labelOf(part, element);
      // The newer kinds of chart repeat a title among its text properties.
      if (element.parent?.local === 'txPr') repeats.push(label);
      else if (!label.phrase || (element.local !== 'p' && !/\p{L}/u.test(label.seen)))
        list.exclude('no words', label.seen);
      else if (closest(element, (each) => references.has(each))) leave('chart data', label.seen);
      else {
        // Each series has its own copy of the categories.
        const category = element.local === 'p' ? undefined : label.seen;
        label.unit = categories.get(category) ?? list.add('caption', label.phrase);
        if (category) categories.set(category, label.unit);
        list.units[label.unit]!.furniture = true;
        originals.push(label);
      }
    }
    linkCopies(part, originals, repeats);
    for (const { unit, phrase, seen } of repeats)
      if (phrase && unit === undefined) leave('drawn copy of a label', seen);
    return originals.concat(repeats);
  });
  return { labels, notices: left.size > 0 ? [noticeOf(left)] : [] };
}
