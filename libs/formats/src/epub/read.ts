import { BadInput, type Document } from '#contracts';
import type { Reading, Source, WriteOptions } from '../format.js';
import { type Setting, setsColumns, VERTICAL_STYLE } from '../html/language.js';
import type { Page } from '../html/parse.js';
import { offsetOf, unitOf } from '../html/units.js';
import { visibleText } from '../html/visible.js';
import { labelOf } from '../html/vocabulary.js';
import { walk } from '../html/walk.js';
import { editsFor } from '../html/write.js';
import { splice } from '../splice.js';
import { expectOneTextEach, makeDocument } from '../units.js';
import { descendants, encodeXml, type XmlElement } from '../xml/index.js';
import { type Book, describe, openBook } from './book.js';
import { chapterStarts, readContents } from './chapters.js';
import { EPUB_TYPE, SVG_TYPE } from './media-types.js';
import { packageEdits } from './package-edits.js';

/** Each member that holds text, with the elements of it that a reader sees. */
function* partsOf(book: Book): Generator<{ path: string; page: Page; roots: XmlElement[] }> {
  const { packagePath, packageDocument } = book;
  const guide = descendants(packageDocument.root, 'reference');
  const roots = [...book.metadata('title'), ...book.metadata('description'), ...guide];
  yield { path: packagePath, page: packageDocument, roots };
  for (const { path } of book.pages) {
    const page = book.parse(path);
    yield { path, page, roots: [page.root] };
  }
}

function hasVerticalStyles(book: Book): boolean {
  return book.items
    .filter(({ mediaType }) => mediaType === 'text/css')
    .some(({ path }) => VERTICAL_STYLE.test(Buffer.from(book.archive.read(path)).toString()));
}

function languageAttributesOf(book: Book, { root, wellFormed }: Page): Setting['languageAttributes'] {
  if (root.local === 'package') return [];
  return root.local === 'html' && (book.isEpub3 || !wellFormed) ? ['xml:lang', 'lang'] : ['xml:lang'];
}

/** Pictures stay as they are, so any words drawn in them are listed. */
function wordsInPictures(book: Book): Document['exclusions'] {
  const pages = new Set(book.pages.map(({ path }) => path));
  return book.items
    .filter(({ mediaType, path }) => mediaType === SVG_TYPE && !pages.has(path))
    .filter(({ path }) => Buffer.from(book.archive.read(path)).includes('<text'))
    .map(({ path }) => descendants(book.parse(path).root, 'text').map(labelOf).join(' ').trim())
    .filter(Boolean)
    .map((text) => ({ reason: 'text in a picture', text }));
}

function documentOf(book: Book): Document {
  const document = makeDocument({ format: 'epub', ...describe(book), units: [] });
  const { units, sections, exclusions, notices } = document;
  const contents = readContents(book);
  const spine = new Set(book.spine.map(({ path }) => path));
  const nav = book.items.find(({ properties }) => properties.includes('nav'))?.path;
  // A chapter is listed once it has a unit. The metadata and anything before the first entry open the book.
  let upcoming: string | undefined;
  for (const { path, page, roots } of partsOf(book)) {
    const found = walk(page, roots);
    const starts = spine.has(path) ? chapterStarts(page, contents.get(path)).reverse() : [];
    found.slots.forEach((slot, at) => {
      while ((starts.at(-1)?.offset ?? Infinity) <= offsetOf(slot)) upcoming = starts.pop()?.title;
      if (upcoming !== undefined) sections.push({ title: upcoming });
      upcoming = undefined;
      const section = spine.has(path) ? Math.max(0, sections.length - 1) : 0;
      const unit = unitOf(slot, `${path}:${at + 1}`, document.language, section);
      if (!spine.has(path) || path === nav) unit.furniture = true;
      units.push(unit);
    });
    upcoming = starts[0]?.title ?? upcoming;
    for (const exclusion of found.exclusions) exclusions.push(exclusion);
    if (!page.wellFormed) notices.push(`${path} is not well-formed XML, so it was read as HTML.`);
  }
  if (sections.length === 0) sections.push({ title: document.title ?? 'Untitled' });
  return { ...document, exclusions: exclusions.concat(wordsInPictures(book)) };
}

function* rewritten(
  book: Book,
  texts: readonly string[],
  options: WriteOptions,
): Generator<[string, Uint8Array]> {
  const { language, bilingual = false } = options;
  const [first] = book.spine;
  const vertical =
    !!language && (hasVerticalStyles(book) || (!!first && setsColumns(book.parse(first.path))));
  const own = describe(book).language;
  // Some tools omit this file, or end it with a line break.
  if (language || !book.archive.has('mimetype')) yield ['mimetype', Buffer.from(EPUB_TYPE)];
  let at = 0;
  for (const { path, page, roots } of partsOf(book)) {
    const { slots } = walk(page, roots);
    const setting = { language: own, languageAttributes: languageAttributesOf(book, page), vertical };
    const edits = editsFor(page, slots, texts.slice(at, (at += slots.length)), setting, options).concat(
      language && path === book.packagePath ? packageEdits(book, language, bilingual, vertical) : [],
    );
    if (edits.length > 0) yield [path, encodeXml(splice(page.text, edits))];
  }
}

export function readEpub(source: Source): Reading {
  const book = openBook(source);
  const [missing] = book.missing;
  if (missing !== undefined)
    throw new BadInput(`${source.name} is damaged: it lacks its chapter ${missing}; get a complete copy.`);
  const document = documentOf(book);
  return {
    document,
    visibleText: () => Array.from(partsOf(book), ({ roots }) => roots.map(visibleText).join('\n')).join('\n'),
    write(texts, options = {}) {
      expectOneTextEach(document.units, texts);
      return Promise.resolve(book.archive.rewrite(rewritten(book, texts, options)));
    },
  };
}
