import { BadInput, hard, knownTag, type Finding } from '#contracts';
import type { Source, WriteOptions } from '../format.js';
import { directionOf, suitsColumns } from '../html/language.js';
import { provePage } from '../html/proof.js';
import { labelOf } from '../html/vocabulary.js';
import { childElements, valueOf } from '../xml/index.js';
import { type Book, openBook } from './book.js';
import { EPUB_TYPE } from './media-types.js';
import { PROGRESSION } from './package-edits.js';

/** The name and content of a first member that is stored with no extra field start at this byte. */
const FIRST_NAME = 30;

function containerFaults(bytes: Uint8Array, written: Book, original: Book): Finding[] {
  const findings: Finding[] = [];
  const signature = `mimetype${EPUB_TYPE}`;
  if (Buffer.from(bytes.subarray(FIRST_NAME, FIRST_NAME + signature.length)).toString() !== signature)
    findings.push(hard('artifact', 'mimetype', 'The book does not start with a stored mimetype file.'));
  const rewritable = new Set(['mimetype', original.packagePath, ...original.pages.map(({ path }) => path)]);
  for (const name of new Set([...original.archive.names, ...written.archive.names])) {
    if (!written.archive.has(name))
      findings.push(hard('artifact', 'member-lost', `The book has lost ${name}.`));
    else if (!rewritable.has(name) && !written.archive.matches(original.archive, name))
      findings.push(hard('artifact', 'member-changed', `${name} is not as it was in the source.`));
  }
  return findings;
}

function packageFaults(book: Book, language: string, bilingual: boolean): Finding[] {
  const findings: Finding[] = [];
  const declared = book.metadata('language').map((each) => knownTag(labelOf(each)));
  if (!declared.slice(0, bilingual ? undefined : 1).includes(knownTag(language)))
    findings.push(hard('metadata', 'language-tag', `The book does not declare its language as ${language}.`));
  const progression = childElements(book.packageDocument.root, 'spine').map((spine) =>
    valueOf(spine, PROGRESSION),
  )[0];
  const isFree = bilingual || suitsColumns(language) || (progression === undefined && !book.isEpub3);
  if (!isFree && (progression ?? 'ltr') !== directionOf(language))
    findings.push(
      hard('metadata', 'direction', `The book's pages do not turn in the direction of ${language}.`),
    );
  return findings;
}

export function validateEpub(written: Source, original: Source, options: WriteOptions): Finding[] {
  const source = openBook(original);
  try {
    const book = openBook(written);
    const pages = [source.packagePath, ...source.pages.map(({ path }) => path)]
      .filter((path) => book.archive.has(path))
      .flatMap((path) => provePage(path, book.parse(path), source.parse(path), options));
    const metadata = options.language ? packageFaults(book, options.language, !!options.bilingual) : [];
    return [...containerFaults(written.bytes, book, source), ...pages, ...metadata];
  } catch (error) {
    if (error instanceof BadInput) return [hard('artifact', 'unreadable', error.message)];
    throw error;
  }
}
