import { resolve } from '../addresses.js';
import { openBook } from '../epub/book.js';
import { findCover } from '../epub/cover.js';
import { SVG_TYPE } from '../epub/media-types.js';
import type { Source } from '../format.js';
import { detectFormat } from '../registry.js';
import { decodeXml } from '../xml/index.js';

const SHOWN_PICTURE = /<(?:\w+:)?image\s[^<>]*?href\s*=\s*["']([^"']*)/;
const INLINE_DATA = /^data:image\/(?!svg)\w+;base64,/;

/**
 * The picture that an EPUB has as its cover. An SVG cover is lettering over a photograph,
 * so it gives the photograph, to be `titled` anew.
 */
export function ownCover(edition: Source): { picture: Uint8Array; titled: boolean } | undefined {
  if (detectFormat(edition).id !== 'epub') return undefined;
  const book = openBook(edition);
  const cover = findCover(book);
  if (!cover) return undefined;
  const bytes = book.archive.read(cover.path);
  if (cover.mediaType !== SVG_TYPE) return { picture: bytes, titled: false };
  const address = SHOWN_PICTURE.exec(decodeXml(cover.path, bytes))?.[1];
  if (!address) return undefined;
  if (INLINE_DATA.test(address))
    return { picture: Buffer.from(address.replace(INLINE_DATA, ''), 'base64'), titled: true };
  const member = book.find(resolve(cover.path, address).path);
  return member && !member.endsWith('.svg')
    ? { picture: book.archive.read(member), titled: true }
    : undefined;
}
