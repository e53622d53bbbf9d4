import { BadInput } from '#contracts';
import { isUtf8 } from 'node:buffer';
import { decode } from '../decode.js';
import type { Source } from '../format.js';
import { mendMojibake } from '../mend/mojibake.js';
import { isZip } from '../zip/index.js';
import { readCsv, writeCsv } from './csv.js';
import { settle, type Draft, type GlossaryEntry, type Languages } from './entries.js';
import { isHeader, readGrid } from './grid.js';
import { readTbx, writeTbx } from './tbx.js';
import { readSheets } from './xlsx.js';
import { checkSize } from './xml-file.js';
import { readYaml, writeYaml } from './yaml.js';

type GlossaryFormat = 'csv' | 'tsv' | 'yaml' | 'tbx';

/** Every sheet that has a header; if none has, the first that holds anything. */
function readWorkbook(source: Source, languages: Languages): Draft[] {
  const sheets = readSheets(source).filter(({ rows }) => rows.length > 0);
  const headed = sheets.filter(({ rows }) => rows.slice(0, 12).some(isHeader));
  const chosen = headed.length > 0 ? headed : sheets.slice(0, 1);
  return chosen.flatMap(({ name, rows }) =>
    readGrid(source.name, rows, languages).map((draft) =>
      chosen.length > 1 ? { ...draft, place: `${draft.place} of sheet ${name}` } : draft,
    ),
  );
}

function draftsOf(source: Source, languages: Languages): Draft[] {
  const { name } = source;
  if (isZip(source.bytes) || (/\.xlsx?$/i.test(name) && source.bytes[0] === 0xd0))
    return readWorkbook(source, languages);
  const text = mendMojibake(decode(source).text);
  if (text.includes('\0'))
    throw new BadInput(`${name} is a binary file; save the glossary as CSV, XLSX, YAML or TBX.`);
  if (/^\s*<(?:\?xml|!|martif|tbx)/i.test(text)) return readTbx(source, languages);
  const firstLine = /^[ \t]*[^#\s].*/m.exec(text.slice(0, 10_000))?.[0] ?? '';
  const looksLikeYaml = /^(?:---|- |[[{]|[^,;\t|]+:(?: |$))/.test(firstLine) && !/\.[ct]sv$/i.test(name);
  if (/\.(?:ya?ml|json)$/i.test(name) || looksLikeYaml) return readYaml(name, text, languages);
  return readGrid(name, readCsv(name, text), languages);
}

/** The encoding that a glossary is read in, where that is a guess among older ones. */
export function legacyEncodingOf(source: Source): string | undefined {
  const encoding = isZip(source.bytes) || isUtf8(source.bytes) ? 'UTF-8' : decode(source).encoding;
  return /^utf/i.test(encoding) ? undefined : encoding;
}

/** CSV, TSV, XLSX, YAML or TBX. `from` picks the source among several languages, and `to` keeps one target. */
export function readGlossary(source: Source, languages: Languages = {}): GlossaryEntry[] {
  checkSize(source);
  return settle(source.name, draftsOf(source, languages), languages);
}

/** TBX names the language of every term, and takes from `languages` what the entries do not say. */
export function writeGlossary(
  entries: readonly GlossaryEntry[],
  format: GlossaryFormat,
  languages: Languages = {},
): Uint8Array {
  if (format === 'tbx') return Buffer.from(writeTbx(entries, languages));
  return Buffer.from(
    format === 'yaml' ? writeYaml(entries) : writeCsv(entries, format === 'tsv' ? '\t' : ','),
  );
}
