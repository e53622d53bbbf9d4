import { resolve } from '../addresses.js';
import type { Page } from '../html/parse.js';
import { anchorsOf, isHeading, labelOf, purposeOf } from '../html/vocabulary.js';
import { childElements, descendants, valueOf, type XmlElement } from '../xml/index.js';
import type { Book } from './book.js';
import { NCX_TYPE } from './media-types.js';

/** Entries below this level are sections of a chapter, unless they have a file of their own. */
const DEEPEST_CHAPTER = 2;

interface Entry {
  anchor: string;
  title: string;
}

/** The entries of the nav or the NCX, by the member that each leads to. */
type Contents = Map<string, Entry[]>;

export function readContents(book: Book): Contents {
  const contents: Contents = new Map();
  const item =
    book.items.find(({ properties }) => properties.includes('nav')) ??
    book.items.find(({ mediaType }) => mediaType === NCX_TYPE);
  if (!item) return contents;

  function add(label: XmlElement | undefined, href: string | undefined, depth: number): void {
    const title = label && labelOf(label);
    if (!item || !title || href === undefined) return;
    const { path, anchor } = resolve(item.path, href);
    const member = book.find(path) ?? path;
    const entries = contents.get(member) ?? [];
    if (depth <= DEEPEST_CHAPTER || entries.length === 0) entries.push({ anchor, title });
    contents.set(member, entries);
  }

  function visit(element: XmlElement, depth: number): void {
    if (element.local === 'a') add(element, valueOf(element, 'href'), depth);
    if (element.local === 'content')
      add(childElements(element.parent ?? element, 'navLabel')[0], valueOf(element, 'src'), depth);
    const deeper = element.local === 'li' || element.local === 'navPoint' ? 1 : 0;
    for (const child of childElements(element)) visit(child, depth + deeper);
  }

  const lists = descendants(book.parse(item.path).root).filter(
    ({ local }) => local === 'nav' || local === 'navMap',
  );
  const list = lists.find((each) => /toc\b/.test(purposeOf(each))) ?? lists[0];
  if (list) visit(list, 0);
  return contents;
}

/** Where chapters start in a page. A file with no entry and no heading carries on the chapter before it. */
export function chapterStarts({ root }: Page, entries: Entry[] = []): { offset: number; title: string }[] {
  const elements = descendants(root);
  if (entries.length === 0) {
    const title = elements.filter(isHeading).slice(0, 1).map(labelOf)[0];
    return title ? [{ offset: 0, title }] : [];
  }
  const offsets = new Map(
    elements.flatMap((each) => anchorsOf(each).map(({ value }) => [value, each.start])),
  );
  const starts = entries
    .map(({ anchor, title }) => ({ offset: offsets.get(anchor) ?? 0, title }))
    .sort((a, b) => a.offset - b.offset);
  // The page's own title comes before its first anchor, and belongs with it.
  const body = childElements(root, 'body')[0] ?? root;
  const [first] = starts;
  const opensPage =
    first && !elements.some((each) => each.start > body.start && each.end <= first.offset && labelOf(each));
  if (opensPage) first.offset = 0;
  return starts;
}
