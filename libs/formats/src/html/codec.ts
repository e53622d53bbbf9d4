import { collapseSpaces, knownTag, plainText } from '#contracts';
import { decode } from '../decode.js';
import type { Codec, Source } from '../format.js';
import { type Edit, splice } from '../splice.js';
import { expectOneTextEach, makeDocument } from '../units.js';
import { descendants, encodeXml, setAttribute, valueOf } from '../xml/index.js';
import type { Page } from './parse.js';
import { provePage, titleOf } from './proof.js';
import { isPartial, parsePage } from './templates.js';
import { unitOf } from './units.js';
import { visibleText } from './visible.js';
import { languageOf } from './vocabulary.js';
import { walk } from './walk.js';
import { editsFor } from './write.js';

const BYTE_ORDER_MARK = '\ufeff';

function open(source: Source): { page: Page; encoding: string } {
  const { text, encoding } = decode(source);
  return { page: parsePage(text, source.name), encoding };
}

function metadataOf({ root }: Page) {
  const author = descendants(root, 'meta').find((meta) => valueOf(meta, 'name')?.toLowerCase() === 'author');
  return {
    title: titleOf(root),
    author: author && valueOf(author, 'content'),
    language: knownTag(languageOf(root) ?? ''),
  };
}

/** The page in UTF-8. A byte-order mark says so where no `meta` element does. */
function encode(page: Page, edits: Edit[]): Uint8Array {
  const declarations = descendants(page.root, 'meta').flatMap((meta) => {
    const name = valueOf(meta, 'http-equiv')?.toLowerCase() === 'content-type' ? 'content' : 'charset';
    const value = valueOf(meta, name);
    return value === undefined ? [] : { meta, name, value };
  });
  const corrections = declarations
    .filter(({ value }) => !/utf-8/i.test(value))
    .map(({ meta, name }) =>
      setAttribute(meta, name, name === 'charset' ? 'utf-8' : 'text/html; charset=utf-8'),
    );
  const bytes = encodeXml(splice(page.text, edits.concat(corrections)));
  return declarations.length > 0 || page.wellFormed || isPartial(page)
    ? bytes
    : Buffer.concat([Buffer.from(BYTE_ORDER_MARK), bytes]);
}

export const html: Codec = {
  read(source) {
    const { page, encoding } = open(source);
    const { slots, exclusions } = walk(page);
    const metadata = metadataOf(page);
    const sections: { title: string }[] = [];
    const hasChapters = (block: string) => block === 'h1' || block === 'h2';
    let heading: unknown;
    const units = slots.map((slot, at) => {
      if ('passage' in slot && hasChapters(slot.block.local) && slot.block !== heading) {
        heading = slot.block;
        sections.push({ title: collapseSpaces(plainText(slot.text, slot.passage.shown)) });
      }
      // What comes before the first heading belongs to it.
      return unitOf(slot, `${at + 1}`, metadata.language, Math.max(0, sections.length - 1));
    });
    if (sections.length === 0) sections.push({ title: metadata.title ?? 'Untitled' });
    const languageAttributes = page.wellFormed ? ['lang', 'xml:lang'] : ['lang'];
    const setting = { language: metadata.language, languageAttributes, vertical: false };
    return Promise.resolve({
      document: makeDocument({ format: 'html', ...metadata, encoding, units, sections, exclusions }),
      visibleText: () => visibleText(page.root),
      write(texts, options = {}) {
        expectOneTextEach(units, texts);
        const edits = editsFor(page, slots, texts, setting, options);
        return Promise.resolve(edits.length > 0 ? encode(page, edits) : source.bytes);
      },
    });
  },

  validate: (written, original, options) =>
    Promise.resolve(provePage(written.name, open(written).page, open(original).page, options)),

  async toStructure(source) {
    const { page } = open(source);
    return { ...metadataOf(page), ...(await import('./structure.js')).pageStructure(page) };
  },

  fromStructure: async (structure) => (await import('./structure.js')).buildHtml(structure),
};
