import { type Document, keepsPlaceholders, type Mend } from '#contracts';
import { mendMojibake, wholeFileMender } from './mojibake.js';
import { hyphenMender, mendCharacters } from './scan-artefacts.js';

const misreadNotice = ({ encoding }: Document) =>
  `The file looks like UTF-8 but was read as ${encoding}. Its text is mended; to mend names, code and addresses too, give --encoding utf-8.`;

/**
 * The document with mojibake and scan artefacts put right in its units' texts, and each such unit listed in
 * `mends`. Checksums stay those of the file's own text.
 */
export function mendDocument(document: Document): Document {
  const mendFile = wholeFileMender(
    document.units.map(({ text }) => text),
    document.encoding,
  );
  const repair = (text: string) => mendCharacters(mendMojibake(mendFile?.(text) ?? text));
  const repaired = document.units.map(({ text }) => repair(text));
  const mendHyphens = hyphenMender(repaired);
  const mends: Mend[] = [];
  const units = document.units.map((unit, index) => {
    const text = mendHyphens(repaired[index] ?? unit.text);
    if (text === unit.text || !text.trim() || !keepsPlaceholders(unit.text, text)) return unit;
    mends.push({ unit: unit.id, before: unit.text, after: text });
    return { ...unit, text };
  });
  if (mends.length === 0) return document;
  return {
    ...document,
    ...(document.title && { title: repair(document.title) }),
    sections: document.sections.map(({ title }) => ({ title: repair(title) })),
    units,
    notices: mendFile ? [...document.notices, misreadNotice(document)] : document.notices,
    mends: document.mends.concat(mends),
  };
}
