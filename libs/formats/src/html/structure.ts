import { knownTag } from '#contracts';
import { hasScheme, isWebLink } from '../addresses.js';
import type { Structure } from '../format.js';
import { escapeAttribute } from '../xml/index.js';
import { bodyOf, imageFinder, pageOf, retarget, STYLE } from './from-mdast.js';
import { print } from './hast.js';
import type { Page } from './parse.js';
import { toMdast } from './to-mdast.js';

/** Only pictures that lie in the page itself come along; the others keep their addresses. */
export function pageStructure({ root }: Page): Pick<Structure, 'root' | 'images'> {
  const images: Structure['images'] = new Map();
  function imageUrl(_: string, src: string): string {
    const [prefix, mediaType, subtype] = /^data:(image\/(\w+)[\w+.-]*);base64,/i.exec(src) ?? [];
    if (!prefix || !mediaType) return src;
    const url = `image-${images.size + 1}.${subtype}`;
    images.set(url, { bytes: Buffer.from(src.slice(prefix.length), 'base64'), mediaType });
    return url;
  }
  return { root: toMdast([{ path: '', root }], imageUrl), images };
}

/** One file, with its pictures inside it. */
export function buildHtml(structure: Structure): Uint8Array {
  const { title, blocks, notes } = bodyOf(structure);
  const content = [...blocks, ...notes.values()];
  const findImage = imageFinder(structure);
  const link = (href: string) => (href && (isWebLink(href) || !hasScheme(href)) ? href : undefined);
  retarget(content, {
    link,
    image(src) {
      const image = structure.images.get(findImage(src) ?? '');
      return image
        ? `data:${image.mediaType};base64,${Buffer.from(image.bytes).toString('base64')}`
        : link(src);
    },
  });
  const author = structure.author
    ? `<meta name="author" content="${escapeAttribute(structure.author)}"/>\n`
    : '';
  const head = `${author}<meta name="viewport" content="width=device-width, initial-scale=1"/>
<style>
body { max-width: 42em; margin: 0 auto; padding: 1em; }
${STYLE}</style>`;
  return Buffer.from(
    pageOf({ title, language: knownTag(structure.language ?? ''), head, body: print(content) }),
  );
}
