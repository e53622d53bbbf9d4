import type { Document } from '#contracts';
import { hasScheme } from '../addresses.js';
import { decode } from '../decode.js';
import { openBook } from '../epub/book.js';
import type { Source } from '../format.js';
import type { Page } from '../html/parse.js';
import { parsePage } from '../html/templates.js';
import { isNoteMarker, isPageBreak, labelOf, purposeOf } from '../html/vocabulary.js';
import { type Slot, type TextSlot, walk } from '../html/walk.js';
import { descendants, valueOf, type XmlElement } from '../xml/index.js';
import type { Apparatus } from './script.js';

/** What a file's markup says about a unit, which holds in any language. */
export interface Marking {
  apparatus?: Apparatus;
  onTitlePage?: boolean;
  /** The placeholders that hold a note call, a page number or a line number. */
  silent?: Set<number>;
}

/** Matched against EPUB types, ARIA roles and classes. */
const PURPOSES: [RegExp, Apparatus][] = [
  [/\s(?:pg-boilerplate|copyright(?:-page)?|imprint|licen[cs]e)(?!\S)/, 'licence'],
  [/\s(?:doc-)?(?:toc|loi|lot|page-?list|landmarks|index)(?!\S)/, 'contents'],
  [/\s(?:(?:doc-)?page(?:header|footer)|running-?head(?:er)?)(?!\S)/, 'page furniture'],
  [/\s(?:navigation|navbar|breadcrumbs?)(?!\S)/, 'navigation'],
  [/\swatermark(?!\S)/, 'watermark'],
  [/\s(?:doc-)?(?:foot|end|rear)notes?(?!\S)/, 'note'],
  [/\s(?:(?:doc-)?biblio(?:graphy|entry)|references)(?!\S)/, 'reference'],
  [/\s(?:doc-)?(?:colophon|(?:other-)?credits?|acknowledge?ments|contentinfo|transnote)(?!\S)/, 'credit'],
];
const UNSPOKEN_INLINE = /noteref|backlink|fnanchor|\s(?:lnum|linenum|line-?number)(?!\S)/i;

function inherited(element: XmlElement | undefined, known: Map<XmlElement, Marking>): Marking {
  if (!element) return {};
  let marking = known.get(element);
  if (marking) return marking;
  const around = inherited(element.parent, known);
  // A site's classes on the whole page name its layout, as in "has a toc".
  const isWholePage = element.local === 'html' || element.local === 'body';
  const purpose = (
    isWholePage ? ` ${valueOf(element, 'epub:type') ?? ''}` : purposeOf(element)
  ).toLowerCase();
  const byName = element.local === 'head' ? 'metadata' : element.local === 'nav' ? 'navigation' : undefined;
  marking = {
    apparatus: around.apparatus ?? byName ?? PURPOSES.find(([pattern]) => pattern.test(purpose))?.[1],
    onTitlePage: around.onTitlePage || /\stitlepage(?!\S)/.test(purpose),
  };
  known.set(element, marking);
  return marking;
}

function isInternalLink(element: XmlElement): boolean {
  const href = element.local === 'a' ? valueOf(element, 'href') : undefined;
  return href !== undefined && !hasScheme(href);
}

/** A heading that links back to the contents is still a heading. */
function isOnlyLinks({ kind, line, element, block }: TextSlot): boolean {
  if (kind === 'heading') return false;
  for (let inner: XmlElement | undefined = element; inner && inner !== block; inner = inner.parent)
    if (isInternalLink(inner)) return true;
  const links = line.nodes.filter((node) => node.type === 'element' && isInternalLink(node));
  const rest = line.nodes.filter((node) => !links.includes(node));
  const worded = rest.some((node) =>
    /\p{L}/u.test(node.type === 'element' ? labelOf(node) : node.type === 'text' ? node.text : ''),
  );
  return !worded && links.length > 0 && !line.nodes.some((node) => node.type === 'element' && isSilent(node));
}

function isSilent(element: XmlElement): boolean {
  if (isNoteMarker(element) || isPageBreak(element) || UNSPOKEN_INLINE.test(purposeOf(element))) return true;
  return element.local === 'sup' && descendants(element).some(isInternalLink);
}

function markingOf(slot: Slot, known: Map<XmlElement, Marking>): Marking {
  const marking = inherited(slot.element, known);
  if (!('passage' in slot)) return marking;
  const silent = [...slot.passage.placeholders]
    .filter(([, { node }]) => node.type === 'element' && isSilent(node))
    .map(([id]) => id);
  const apparatus = marking.apparatus ?? (isOnlyLinks(slot) ? 'navigation' : undefined);
  return { ...marking, apparatus, silent: new Set(silent) };
}

function markPage(page: Page): Marking[] {
  const known = new Map<XmlElement, Marking>();
  return walk(page).slots.map((slot) => markingOf(slot, known));
}

export function markHtml(source: Source): Marking[] {
  return markPage(parsePage(decode(source).text, source.name));
}

export function markEpub(source: Source, { units }: Document): Marking[] {
  const book = openBook(source);
  const navigation = book.items.filter(
    ({ properties, mediaType }) => properties.includes('nav') || mediaType.includes('ncx'),
  );
  const byId = new Map<string, Marking>();
  for (const item of book.pages) {
    markPage(book.parse(item.path)).forEach((marking, at) =>
      byId.set(`${item.path}:${at + 1}`, navigation.includes(item) ? { apparatus: 'navigation' } : marking),
    );
  }
  return units.map(({ id }) => byId.get(id) ?? { apparatus: 'metadata' });
}
