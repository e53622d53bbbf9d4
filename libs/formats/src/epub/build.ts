import { isRightToLeft, knownTag } from '#contracts';
import type { Element, ElementContent } from 'hast';
import { createHash } from 'node:crypto';
import { isWebLink, unescapeUrl } from '../addresses.js';
import type { Structure } from '../format.js';
import { type Body, bodyOf, depthOf, imageFinder, pageOf, retarget, STYLE } from '../html/from-mdast.js';
import { element, elementsOf, plainOf, print, text } from '../html/hast.js';
import { escapeXml } from '../xml/index.js';
import { makeArchive } from '../zip/index.js';
import { EPUB_TYPE, XHTML_TYPE } from './media-types.js';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const NAMESPACES = ' xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"';
const CONTAINER = `${DECLARATION}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
`;
/** The kinds of picture that every reading system shows. */
const EXTENSIONS = new Map([
  ['image/png', 'png'],
  ['image/jpeg', 'jpg'],
  ['image/gif', 'gif'],
  ['image/webp', 'webp'],
  ['image/svg+xml', 'svg'],
]);

interface Item {
  href: string;
  mediaType: string;
  content: string | Uint8Array;
  properties?: string;
}

interface Chapter {
  href: string;
  blocks: ElementContent[];
}

/** The highest level of heading that occurs twice, since a lone one above it is the work's title. */
function chapterDepth({ blocks }: Body): number {
  return [1, 2, 3].find((depth) => blocks.filter((block) => depthOf(block) === depth).length > 1) ?? 1;
}

/** Each note goes to the end of the chapter that first calls it. */
function chaptersOf(body: Body, depth: number): Chapter[] {
  const parts: ElementContent[][] = [];
  for (const block of body.blocks) {
    if (parts.length === 0 || (depthOf(block) ?? Infinity) <= depth) parts.push([]);
    parts.at(-1)?.push(block);
  }
  if (parts.length === 0) parts.push([]);
  const unplaced = new Map(body.notes);
  return parts.map((blocks, index) => {
    const called = elementsOf(blocks).map(({ properties }) => String(properties.href).slice(1));
    for (const id of index === parts.length - 1 ? [...unplaced.keys()] : called) {
      const note = unplaced.get(id);
      if (note) blocks.push(note, text('\n'));
      unplaced.delete(id);
    }
    return { href: `chapter-${index + 1}.xhtml`, blocks };
  });
}

function contentsOf(chapters: Chapter[], depth: number, title: string): Element {
  const list = element('ol', {});
  const entry = (href: string, label: string) => element('li', {}, [element('a', { href }, [text(label)])]);
  for (const { href, blocks } of chapters) {
    const label = blocks[0] && depthOf(blocks[0]) ? plainOf(blocks[0]).trim() : '';
    const item = entry(href, label || title);
    const sections = elementsOf(blocks.slice(1))
      .filter((each) => depthOf(each) === depth + 1 && plainOf(each).trim())
      .map((each) =>
        entry(`${href}#${encodeURIComponent(String(each.properties.id))}`, plainOf(each).trim()),
      );
    if (sections.length > 0) item.children.push(element('ol', {}, sections));
    list.children.push(item, text('\n'));
  }
  return element('nav', { 'epub:type': 'toc', role: 'doc-toc' }, [list]);
}

function packageOf(items: Item[], title: string, language: string, author?: string): string {
  const hash = createHash('sha256');
  for (const { content } of items) hash.update(content);
  const uuid = hash.digest('hex').replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  const manifest = items.map(
    ({ href, mediaType, properties }, i) =>
      `<item id="item-${i}" href="${href}" media-type="${mediaType}"${properties ? ` properties="${properties}"` : ''}/>\n`,
  );
  const spine = items.map(({ mediaType, properties }, i) =>
    mediaType === XHTML_TYPE && !properties ? `<itemref idref="item-${i}"/>\n` : '',
  );
  const cover = items.findIndex(({ properties }) => properties === 'cover-image');
  // The date is required, and fixed so that the same work always gives the same bytes.
  return `${DECLARATION}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">urn:uuid:${uuid}</dc:identifier>
<dc:title>${escapeXml(title)}</dc:title>
<dc:language>${language}</dc:language>${author?.trim() ? `\n<dc:creator>${escapeXml(author)}</dc:creator>` : ''}
<meta property="dcterms:modified">2000-01-01T00:00:00Z</meta>${cover < 0 ? '' : `\n<meta name="cover" content="item-${cover}"/>`}
</metadata>
<manifest>
${manifest.join('')}</manifest>
<spine${isRightToLeft(language) ? ' page-progression-direction="rtl"' : ''}>
${spine.join('')}</spine>
</package>
`;
}

/** An EPUB 3 with a file a chapter. */
export function buildEpub(structure: Structure): Uint8Array {
  const language = knownTag(structure.language ?? '');
  const body = bodyOf(structure);
  const depth = chapterDepth(body);
  const chapters = chaptersOf(body, depth);

  const pictures = new Map<string, Item>();
  const findImage = imageFinder(structure);
  function image(src: string): string | undefined {
    const key = findImage(src) ?? '';
    const { bytes, mediaType = '' } = structure.images.get(key) ?? {};
    if (bytes && EXTENSIONS.has(mediaType) && !pictures.has(key)) {
      const href = `images/${pictures.size + 1}.${EXTENSIONS.get(mediaType)}`;
      pictures.set(key, {
        href,
        mediaType,
        content: bytes,
        properties: key === structure.cover ? 'cover-image' : '',
      });
    }
    return pictures.get(key)?.href;
  }

  const homes = new Map<string, string>();
  for (const { href, blocks } of chapters)
    for (const { properties } of elementsOf(blocks))
      if (properties.id) homes.set(`#${String(properties.id)}`, href);
  for (const chapter of chapters) {
    const link = (href: string) => {
      const home = homes.get(unescapeUrl(href));
      if (home) return home === chapter.href ? href : home + href;
      return isWebLink(href) ? href : undefined;
    };
    retarget(chapter.blocks, { link, image });
    for (const { properties } of elementsOf(chapter.blocks))
      if (properties.role) properties['epub:type'] = String(properties.role).replace('doc-', '');
  }

  function page(href: string, blocks: ElementContent[], properties?: string): Item {
    const heading = blocks[0] && depthOf(blocks[0]) ? plainOf(blocks[0]).trim() : '';
    const root = NAMESPACES + (language ? ` xml:lang="${language}"` : '');
    const head = '<link rel="stylesheet" type="text/css" href="style.css"/>';
    const content =
      DECLARATION + pageOf({ title: heading || body.title, language, root, head, body: print(blocks) });
    return { href, mediaType: XHTML_TYPE, content, properties };
  }

  const unshownCover = structure.cover && !pictures.has(structure.cover) ? image(structure.cover) : undefined;
  const items = [
    ...(unshownCover ? [page('cover.xhtml', [element('img', { src: unshownCover, alt: '' })])] : []),
    ...chapters.map(({ href, blocks }) => page(href, blocks)),
    page('nav.xhtml', [contentsOf(chapters, depth, body.title)], 'nav'),
    { href: 'style.css', mediaType: 'text/css', content: STYLE },
    ...pictures.values(),
  ];
  return makeArchive([
    ['mimetype', EPUB_TYPE],
    ['META-INF/container.xml', CONTAINER],
    ['EPUB/package.opf', packageOf(items, body.title, language ?? 'und', structure.author)],
    ...items.map(({ href, content }) => [`EPUB/${href}`, content] as const),
  ]);
}
