import { textOf, valueOf, type XmlAttribute, type XmlElement } from '../xml/index.js';

const setOf = (names: string) => new Set(names.split(/\s+/));

export const VOID = setOf('area base br col embed hr img input link meta param source track wbr');

/** Elements that hold text alone, in HTML, SVG, the NCX and the package document. */
export const TEXT_ONLY = setOf('title desc text description option textarea');

/** Prose never crosses these. Any other element travels with its words, unless it holds one of them. */
export const BLOCKS = new Set([
  ...TEXT_ONLY,
  ...setOf(`address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer foreignObject form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li listing
    main menu meta nav noframes noscript ol optgroup p plaintext pre section summary table tbody td tfoot th
    thead tr ul xmp`),
]);

export const UNSEEN = setOf('script style template annotation annotation-xml metadata');
export const RUBY_READINGS = setOf('rt rp rtc');
export const TRANSLATION_CLASS = 'dragoman-translation';

export const CODE = setOf('pre code kbd samp var xmp listing plaintext');
const FALLBACKS = setOf('iframe noembed noframes');
const WORDED = setOf('alt title aria-label placeholder summary');
const LONGEST_PAGE_LABEL = 24;
const PAGE_LABEL = /\p{N}|(?<!\p{L})(?:[ivxlc]+|[IVXLC]+)\P{L}*$/u;

export function isBlank(text: string): boolean {
  return !/[^\s\u00ad\u200b\u200e\u200f\u2060]/.test(text);
}

export function collapse(text: string): string {
  return text.replace(/[ \t\n\r\f]{2,}|[\t\n\r\f]/g, ' ');
}

export function labelOf(element: XmlElement): string {
  return collapse(shownText(element)).trim();
}

/** The text of an element as it is laid out on a line. */
export function shownText(element: XmlElement): string {
  if (element.local === 'br') return '\n';
  if (UNSEEN.has(element.local) || RUBY_READINGS.has(element.local)) return '';
  return element.children
    .map((child) => (child.type === 'element' ? shownText(child) : textOf(child)))
    .join('');
}

/** What an element says of its purpose, in its type, role and class. */
export function purposeOf({ attributes }: XmlElement): string {
  let purpose = '';
  for (const { name, value } of attributes)
    if (name === 'class' || name === 'role' || name.endsWith(':type')) purpose += ` ${value}`;
  return purpose;
}

export function isHeading({ local }: XmlElement): boolean {
  return /^h[1-6]$/.test(local);
}

export function isNote(element: XmlElement): boolean {
  return element.local !== 'a' && /\b(?:foot|end|rear)?note(?![\w-])/i.test(purposeOf(element));
}

/** A link whose text is a note's number or sign, there or back. */
export function isNoteMarker(element: XmlElement): boolean {
  if (element.local !== 'a' || !valueOf(element, 'href')?.includes('#')) return false;
  const label = labelOf(element);
  if (/^(?:[[(]?(?:\d{1,4}|[*†‡§¶↑^]+|↩.?)[\])]?\.?|[[(][a-z]{1,2}[\])])$/iu.test(label)) return true;
  return label.length <= 3 && /noteref|backlink/.test(purposeOf(element));
}

export function isPageBreak(element: XmlElement): boolean {
  const purpose = purposeOf(element);
  if (BLOCKS.has(element.local) && element.children.length > 0) return false;
  if (!/pagebreak\b|\b(?:pagenum|pageno|x-ebookmaker-pageno)\b/.test(purpose)) return false;
  // Converters also put such a class on the prose that starts a page.
  const label = labelOf(element);
  return !/\p{L}/u.test(label) || (label.length <= LONGEST_PAGE_LABEL && PAGE_LABEL.test(label));
}

/** Why an element's text stays as it is, if it does. */
export function reasonToKeep(element: XmlElement): string | undefined {
  const { local } = element;
  if (UNSEEN.has(local)) return 'not shown';
  if (CODE.has(local)) return local === 'pre' ? 'preformatted text' : 'code';
  if (local === 'math') return 'formula';
  if (FALLBACKS.has(local)) return 'fallback for frames';
  // On a whole page the mark only wards off the browser's own offer to translate.
  if (element.attributes.length === 0 || local === 'html' || local === 'body') return undefined;
  if (valueOf(element, 'translate')?.toLowerCase() === 'no' || /\bnotranslate\b/.test(purposeOf(element)))
    return 'marked as not to be translated';
  return isPageBreak(element) ? 'page number' : undefined;
}

function isWorded(element: XmlElement, name: string): boolean {
  const { local } = element;
  if (WORDED.has(name)) return local !== 'link' && local !== 'br';
  if (name === 'label') return local === 'option' || local === 'optgroup';
  if (name === 'value')
    return local === 'input' && /^(?:submit|button|reset)$/i.test(valueOf(element, 'type') ?? '');
  if (name !== 'content' || local !== 'meta') return false;
  const subject = valueOf(element, 'name') ?? valueOf(element, 'property') ?? '';
  return /^(?:description|(?:og|twitter):(?:title|description))$/i.test(subject);
}

export function wordedAttributes(element: XmlElement): XmlAttribute[] {
  return element.attributes.filter(({ name, value }) => isWorded(element, name) && !isBlank(value));
}

/** The attributes by which links find an element. */
export function anchorsOf({ local, attributes }: XmlElement): XmlAttribute[] {
  return attributes.filter(
    ({ name }) => name === 'id' || name === 'xml:id' || (name === 'name' && local === 'a'),
  );
}

export function languageOf(element: XmlElement): string | undefined {
  return valueOf(element, 'xml:lang') ?? valueOf(element, 'lang');
}
