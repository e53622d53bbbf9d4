import { hasScheme, resolve } from '../addresses.js';
import type { Source, Structure } from '../format.js';
import { toMdast } from '../html/to-mdast.js';
import { describe, openBook } from './book.js';
import { findCover } from './cover.js';
import { NCX_TYPE } from './media-types.js';

/** The nav is left out, as each format makes its contents from the headings. */
export function epubStructure(source: Source): Structure {
  const book = openBook(source);
  const mediaTypes = new Map(book.items.map(({ path, mediaType }) => [path, mediaType]));
  const images: Structure['images'] = new Map();
  function carry(path: string): string {
    const mediaType = mediaTypes.get(path);
    if (mediaType && !images.has(path)) images.set(path, { bytes: book.archive.read(path), mediaType });
    return path;
  }
  const pages = book.pages
    .filter(({ mediaType, properties }) => mediaType !== NCX_TYPE && !properties.includes('nav'))
    .map(({ path }) => ({ path, root: book.parse(path).root }));
  const root = toMdast(pages, (from, src) =>
    hasScheme(src) ? src : carry(book.find(resolve(from, src).path) ?? src),
  );
  const cover = findCover(book);
  return { ...describe(book), root, images, cover: cover && carry(cover.path) };
}
