import Slugger from 'github-slugger';
import { hasScheme, resolve } from '../addresses.js';
import { closest, descendants, valueOf, type XmlElement } from '../xml/index.js';
import { anchorsOf, BLOCKS, isHeading, isNote, isNoteMarker, labelOf, purposeOf } from './vocabulary.js';

export interface NamedTree {
  path: string;
  root: XmlElement;
}

/** What the links within a work mean, in the terms that survive a change of format. */
interface References {
  /** The identifiers of notes, by the note and by each link that calls it. */
  notes: Map<XmlElement, string>;
  calls: Map<XmlElement, string>;
  /** The slug of the heading that a link leads to. */
  slugs: Map<XmlElement, string>;
  /** Links to some place within the work. */
  internal: Set<XmlElement>;
}

function noteCalledBy(link: XmlElement, target: XmlElement): XmlElement | undefined {
  const declared = /noteref/.test(purposeOf(link));
  if (!declared && !isNoteMarker(link)) return undefined;
  const block = closest(target, ({ local }) => BLOCKS.has(local));
  const note =
    closest(target, isNote) ??
    (declared && /^(?:p|li|aside|dd)$/.test(block?.local ?? '') ? block : undefined);
  return note && !closest(link, (each) => each === note) ? note : undefined;
}

export function findReferences(pages: readonly NamedTree[]): References {
  const targets = new Map<string, XmlElement>();
  const headingAt = new Map<XmlElement, string>();
  const links: [string, XmlElement][] = [];
  const slugger = new Slugger();
  for (const { path, root } of pages) {
    targets.set(`${path}#`, root);
    // Anchors that no paragraph parts from the next heading lead to that heading.
    let waiting = [root];
    let slug = '';
    for (const element of descendants(root)) {
      for (const { value } of anchorsOf(element)) targets.set(`${path}#${value}`, element);
      if (element.local === 'a') links.push([path, element]);
      if (element.local === 'p' && labelOf(element)) waiting = [];
      else if (element.parent && isHeading(element.parent)) headingAt.set(element, slug);
      else waiting.push(element);
      if (!isHeading(element)) continue;
      slug = slugger.slug(labelOf(element));
      for (const each of waiting.splice(0)) headingAt.set(each, slug);
    }
  }
  const found: References = { notes: new Map(), calls: new Map(), slugs: new Map(), internal: new Set() };
  for (const [from, link] of links) {
    const href = valueOf(link, 'href');
    if (href === undefined || hasScheme(href)) continue;
    const { path, anchor } = resolve(from, href);
    if (targets.has(`${path}#`)) found.internal.add(link);
    const target = targets.get(`${path}#${anchor}`);
    const note = target && noteCalledBy(link, target);
    const slug = target && headingAt.get(target);
    if (note) {
      const identifier = found.notes.get(note) ?? `${found.notes.size + 1}`;
      found.notes.set(note, identifier);
      found.calls.set(link, identifier);
    } else if (slug) found.slugs.set(link, slug);
  }
  return found;
}
