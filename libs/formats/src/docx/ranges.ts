import { type Content, elementOf, markupOf, shownBy } from './content.js';
import { wordValue } from './elements.js';

const RANGE = /^(bookmark|perm|\w+Range)(Start|End)$/;
/** Word's own memory of the last edit, and of what was once copied. Nothing reads their extent. */
const INCIDENTAL = /^(?:_GoBack|_Hl[kt]\d+|OLE_LINK\d+)$/;
const DEEPEST = 16;

/**
 * Makes a group of each bookmarked or commented range that lies among these siblings and holds text.
 * Other ends of ranges move to the edges, so that they split no word and need no placeholder.
 */
export function foldRanges(contents: Content[]): { before: Content[]; inside: Content[]; after: Content[] } {
  const [before, inside, after]: [Content[], Content[], Content[]] = [[], [], []];
  const open: { key: string; start: Content; at: number }[] = [];
  const hoisted = new Map<string, number>();
  const hoist = (key: string, start: Content, at: number) => hoisted.set(key, at) && before.push(start);
  for (const content of contents) {
    const element = elementOf(content);
    const [, kind, end] = RANGE.exec(element?.local ?? '') ?? [];
    const key = `${kind} ${wordValue(element, 'id')}`;
    if (!kind) inside.push(content);
    else if (end === 'Start') {
      if (INCIDENTAL.test(wordValue(element, 'name') ?? '') || open.length > DEEPEST)
        hoist(key, content, inside.length);
      else open.push({ key, start: content, at: inside.length });
    } else {
      const index = open.findLastIndex((range) => range.key === key);
      const [range, ...overlapping] = index < 0 ? [] : open.splice(index);
      for (const each of overlapping) hoist(each.key, each.start, each.at);
      if (range && inside.slice(range.at).some((each) => shownBy(each).trim())) {
        const children = inside.splice(range.at);
        inside.push({ type: 'group', open: markupOf(range.start), close: markupOf(content), children });
      } else if (range) before.push(range.start, content);
      else (hoisted.get(key) === inside.length ? before : after).push(content);
    }
  }
  return { before: before.concat(open.map(({ start }) => start)), inside, after };
}
