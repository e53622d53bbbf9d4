import { BadInput, knownTag } from '#contracts';
import { resolve } from '../addresses.js';
import type { Source } from '../format.js';
import { type Page, parseStrictly, parseXhtml } from '../html/parse.js';
import { labelOf } from '../html/vocabulary.js';
import { childElements, decodeXml, descendants, valueOf, type XmlElement } from '../xml/index.js';
import { type Archive, openArchive } from '../zip/index.js';
import { refuseDrm } from './drm.js';
import { NCX_TYPE, XHTML_TYPE } from './media-types.js';

const CONTAINER = 'META-INF/container.xml';
const DUBLIN_CORE = /^(?:http:\/\/purl\.org\/dc\/elements\/|dc$)/;
const MARKUP = /^\s*(?:<[a-z?!]|$)|<(?:html|body)[\s>]/i;
const PAGE_TYPES = [XHTML_TYPE, 'text/html', 'text/x-oeb1-document', 'application/x-dtbook+xml'];

export interface Item {
  id: string;
  /** The member's name. */
  path: string;
  mediaType: string;
  properties: string[];
  element: XmlElement;
}

/** An EPUB's package. Its pages are parsed one at a time, on demand, and never held. */
export interface Book {
  archive: Archive;
  packagePath: string;
  packageDocument: Page;
  isEpub3: boolean;
  /** Those that are in the archive. */
  items: Item[];
  /** The pages in reading order. */
  spine: Item[];
  /** Every member with text to translate: the spine, then the rest. */
  pages: Item[];
  /** Pages that the spine names and the archive lacks. */
  missing: string[];
  /** Dublin Core elements. */
  metadata(local: string): XmlElement[];
  /** The member of this name, allowing for the letter case and Unicode form in which it was packed. */
  find(path: string): string | undefined;
  parse(path: string): Page;
}

function finderFor(archive: Archive): Book['find'] {
  const fold = (name: string) => name.normalize().toLowerCase();
  const folded = new Map(archive.names.map((name) => [fold(name), name]));
  return (path) => (archive.has(path) ? path : folded.get(fold(path)));
}

export function openBook(source: Source): Book {
  const archive = openArchive(source);
  refuseDrm(source.name, archive);
  const find = finderFor(archive);
  const parseWith = (parser: typeof parseXhtml, path: string) => {
    const name = `${path} in ${source.name}`;
    const text = decodeXml(name, archive.read(path));
    if (!MARKUP.test(text))
      throw new BadInput(`${name} is not text, so it is damaged or locked with DRM; get a clean copy.`);
    return parser(text, name);
  };

  const rootfiles = archive.has(CONTAINER)
    ? descendants(parseWith(parseStrictly, CONTAINER).root, 'rootfile')
    : [];
  const packagePath = rootfiles
    .map((each) => find(resolve('', valueOf(each, 'full-path') ?? '').path))
    .find(Boolean);
  if (!packagePath)
    throw new BadInput(
      `${source.name} is damaged: it has no container.xml that leads to a package; get a clean copy.`,
    );
  const packageDocument = parseWith(parseStrictly, packagePath);
  const { root } = packageDocument;

  const byId = new Map<string, Item>();
  const absent = new Map<string, string>();
  for (const element of descendants(root, 'item')) {
    const [id = '', href = '', type = '', properties = ''] = ['id', 'href', 'media-type', 'properties'].map(
      (name) => valueOf(element, name),
    );
    // Some tools leave a file's name unencoded, percent signs and all.
    const path = [href, encodeURIComponent(href)]
      .map((each) => find(resolve(packagePath, each).path))
      .find(Boolean);
    if (!path) absent.set(id, href);
    else
      byId.set(id, {
        id,
        path,
        mediaType: type.trim().toLowerCase(),
        properties: properties.split(/\s+/),
        element,
      });
  }
  const references = descendants(root, 'itemref').map((each) => valueOf(each, 'idref') ?? '');
  const items = [...byId.values()];
  const once = (list: Item[]) => [...new Map(list.map((item) => [item.path, item])).values()];
  const spine = once(
    references.flatMap((id) => byId.get(id) ?? []).filter(({ mediaType }) => /ml$|oeb1/.test(mediaType)),
  );
  const others = items.filter(({ mediaType }) => PAGE_TYPES.includes(mediaType) || mediaType === NCX_TYPE);
  const metadata = childElements(root, 'metadata').flatMap((each) => descendants(each));

  return {
    archive,
    packagePath,
    packageDocument,
    isEpub3: Number.parseFloat(valueOf(root, 'version') ?? '') >= 3,
    items,
    spine,
    pages: once([...spine, ...others]).filter(({ path }) => path !== packagePath),
    missing: references.flatMap((id) => absent.get(id) ?? []),
    metadata: (local) =>
      metadata.filter((each) => each.local.toLowerCase() === local && DUBLIN_CORE.test(each.uri)),
    find,
    parse: (path) => (path === packagePath ? packageDocument : parseWith(parseXhtml, path)),
  };
}

export function describe(book: Book): { title?: string; author?: string; language?: string } {
  const labels = (local: string) => book.metadata(local).map(labelOf).filter(Boolean);
  return {
    title: labels('title')[0],
    author: labels('creator').join(', ') || undefined,
    language: knownTag(labels('language')[0] ?? ''),
  };
}
