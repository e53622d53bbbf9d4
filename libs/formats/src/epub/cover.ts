import { posix } from 'node:path';
import { resolve } from '../addresses.js';
import type { Edit } from '../splice.js';
import {
  childElements,
  descendants,
  escapeAttribute,
  setAttribute,
  valueOf,
  type XmlElement,
} from '../xml/index.js';
import type { Book, Item } from './book.js';

const NAMED_AS_COVER = /^(?!.*back).*(?<![a-z])(?:front)?cover/i;

function coverMeta({ packageDocument }: Book): XmlElement | undefined {
  return descendants(packageDocument.root, 'meta').find((meta) => valueOf(meta, 'name') === 'cover');
}

/** The first picture on the page that the guide, or its own name, calls the cover. */
function onCoverPage(book: Book): string | undefined {
  const reference = descendants(book.packageDocument.root, 'reference').find(
    (each) => valueOf(each, 'type') === 'cover',
  );
  const guided = reference && book.find(resolve(book.packagePath, valueOf(reference, 'href') ?? '').path);
  const page = book.pages.find(({ path }) => path === guided) ?? book.spine.slice(0, 1).find(isNamedAsCover);
  if (!page) return guided;
  const picture = descendants(book.parse(page.path).root).find(
    ({ local }) => local === 'img' || local === 'image',
  );
  const address = picture?.attributes.find(({ local }) => local === 'src' || local === 'href')?.value;
  return address && book.find(resolve(page.path, address).path);
}

function isNamedAsCover({ id, path }: Item): boolean {
  return NAMED_AS_COVER.test(id) || NAMED_AS_COVER.test(posix.basename(path));
}

export function findCover(book: Book): Item | undefined {
  const images = book.items.filter(({ mediaType }) => mediaType.startsWith('image/'));
  const meta = coverMeta(book);
  const declared =
    images.find(({ properties }) => properties.includes('cover-image')) ??
    images.find(({ id }) => meta && id === valueOf(meta, 'content'));
  if (declared) return declared;
  const shown = onCoverPage(book);
  return images.find(({ path }) => path === shown) ?? images.find(isNamedAsCover);
}

/** The edit that adds an element, given without a prefix, at the end of the package's metadata. */
export function addMetadata(book: Book, markup: (prefix: string) => string): Edit[] {
  return childElements(book.packageDocument.root, 'metadata')
    .filter(({ contentEnd, end }) => contentEnd < end)
    .map(({ name, local, contentEnd }) => ({
      from: contentEnd,
      to: contentEnd,
      text: markup(name.slice(0, -local.length)),
    }));
}

/** Declares a cover that the book has, so that libraries show it. */
export function coverEdits(book: Book): Edit[] {
  const cover = findCover(book);
  if (!cover || cover.properties.includes('cover-image')) return [];
  const meta = coverMeta(book);
  const edits = !meta
    ? addMetadata(book, (prefix) => `<${prefix}meta name="cover" content="${escapeAttribute(cover.id)}"/>`)
    : valueOf(meta, 'content') === cover.id
      ? []
      : [setAttribute(meta, 'content', cover.id)];
  const properties = [...cover.properties, 'cover-image'].join(' ').trim();
  return book.isEpub3 ? [...edits, setAttribute(cover.element, 'properties', properties)] : edits;
}
