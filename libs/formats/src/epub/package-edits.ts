import { directionOf, suitsColumns } from '../html/language.js';
import { labelOf } from '../html/vocabulary.js';
import type { Edit } from '../splice.js';
import { childElements, descendants, escapeXml, setAttribute, valueOf } from '../xml/index.js';
import type { Book } from './book.js';
import { addMetadata, coverEdits } from './cover.js';

export const PROGRESSION = 'page-progression-direction';

/** A bilingual book keeps its own language first. */
function languageEdits(book: Book, language: string, bilingual: boolean): Edit[] {
  const declared = book.metadata('language');
  const [first] = declared;
  if (first && !bilingual) {
    const text = `<${first.name}>${escapeXml(language)}</${first.name}>`;
    return first.contentEnd < first.end
      ? [{ from: first.contentStart, to: first.contentEnd, text: escapeXml(language) }]
      : [{ from: first.start, to: first.end, text }];
  }
  if (declared.some((each) => labelOf(each) === language)) return [];
  const namespace = 'xmlns:dc="http://purl.org/dc/elements/1.1/"';
  return addMetadata(book, () => `<dc:language ${namespace}>${escapeXml(language)}</dc:language>`);
}

/** Pages turn the way that the language runs, except in a book that stays in columns. */
function progressionEdits({ packageDocument: { root }, isEpub3 }: Book, direction: 'ltr' | 'rtl'): Edit[] {
  const spines = childElements(root, 'spine').filter((spine) => {
    const declared = valueOf(spine, PROGRESSION);
    return declared === undefined ? isEpub3 && direction === 'rtl' : declared !== direction;
  });
  const modes = descendants(root, 'meta').filter((meta) => valueOf(meta, 'name') === 'primary-writing-mode');
  return [
    ...spines.map((spine) => setAttribute(spine, PROGRESSION, direction)),
    ...modes.map((meta) =>
      setAttribute(meta, 'content', direction === 'rtl' ? 'horizontal-rl' : 'horizontal-lr'),
    ),
  ];
}

export function packageEdits(book: Book, language: string, bilingual: boolean, vertical: boolean): Edit[] {
  const keepsProgression = vertical ? suitsColumns(language) : bilingual;
  return [
    ...languageEdits(book, language, bilingual),
    ...(keepsProgression ? [] : progressionEdits(book, bilingual ? 'ltr' : directionOf(language))),
    ...coverEdits(book),
  ];
}
