import { isRightToLeft } from '#contracts';
import { posix } from 'node:path';
import { convert } from '../convert.js';
import { type Book, openBook } from '../epub/book.js';
import { EPUB_TYPE, XHTML_TYPE } from '../epub/media-types.js';
import type { Source } from '../format.js';
import { detectFormat, formatByExtension } from '../registry.js';
import { type Edit, splice } from '../splice.js';
import { childElements, encodeXml, escapeAttribute, escapeXml } from '../xml/index.js';
import type { Script, ScriptSection } from './script.js';

const XHTML_1_1 = ' PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd"';

function pageOf({ title, lines }: ScriptSection, language: string, isEpub3: boolean): string {
  const blocks = lines.map(({ speaker, translation }) => {
    const tag = speaker === 'announcer' ? 'h2' : 'p';
    return `<${tag}>${escapeXml(translation).replaceAll('\n', '<br/>')}</${tag}>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html${isEpub3 ? '' : XHTML_1_1}>
<html xmlns="http://www.w3.org/1999/xhtml" xml:lang="${escapeAttribute(language)}" dir="${isRightToLeft(language) ? 'rtl' : 'ltr'}">
<head><title>${escapeXml(title)}</title></head>
<body>
${blocks.join('')}</body>
</html>
`;
}

function appendTo(book: Book, local: string, markup: (prefix: string) => string[]): Edit[] {
  return childElements(book.packageDocument.root, local).map(({ name, contentEnd }) => ({
    from: contentEnd,
    to: contentEnd,
    text: markup(name.slice(0, -local.length)).join(''),
  }));
}

/** The edition, or its conversion to EPUB, with the listening text after it. Only the package document changes. */
export async function companionEpub(edition: Source, script: Script): Promise<Uint8Array> {
  const epub = formatByExtension('epub')!;
  const book = openBook(
    detectFormat(edition) === epub ? edition : await convert(edition, epub, script.language),
  );
  const taken = `${book.packageDocument.text} ${book.archive.names.join()}`.toLowerCase();
  let stem = 'listening';
  while (taken.includes(`${stem}-`)) stem += '_';
  const pages = script.sections.map((section, at) => ({ id: `${stem}-${at + 1}`, section }));
  // The book's own pages may be of fixed layout.
  const layout = book.isEpub3 ? ' properties="rendition:layout-reflowable"' : '';
  const edits = [
    ...appendTo(book, 'manifest', (prefix) =>
      pages.map(({ id }) => `<${prefix}item id="${id}" href="${id}.xhtml" media-type="${XHTML_TYPE}"/>\n`),
    ),
    ...appendTo(book, 'spine', (prefix) =>
      pages.map(({ id }) => `<${prefix}itemref idref="${id}"${layout}/>\n`),
    ),
  ];
  const folder = posix.dirname(book.packagePath);
  return book.archive.rewrite([
    ['mimetype', EPUB_TYPE],
    [book.packagePath, encodeXml(splice(book.packageDocument.text, edits))],
    ...pages.map(
      ({ id, section }) =>
        [posix.join(folder, `${id}.xhtml`), pageOf(section, script.language, book.isEpub3)] as const,
    ),
  ]);
}
