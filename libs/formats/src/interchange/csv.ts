import { BadInput } from '#contracts';
import Papa from 'papaparse';
import type { GlossaryEntry } from './entries.js';
import { isHeader, joinAliases, type Row } from './grid.js';

/** In order of trust: the later ones also occur inside terms and notes. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 200;
/** What a spreadsheet would run, after any apostrophes that the text itself starts with. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** Papa Parse's own guess wants rows of equal length, which a title or a missing note upsets. */
function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: SAMPLE_ROWS });
    const headed = data.slice(0, 12).some((cells) => isHeader({ number: 0, cells }));
    return data.filter((cells) => cells.length > 1).length + (headed ? SAMPLE_ROWS : 0);
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/** People type a space before an opening quote, which would make the quote a part of the text. */
function tightened(text: string, delimiter: string): string {
  return text.replace(/"[^"]*"|([,;|]) +(?=")/g, (whole, mark?: string) =>
    mark === delimiter ? mark : whole,
  );
}

export function readCsv(name: string, content: string): Row[] {
  const lines = content.replace(/\r\n?/g, '\n');
  const [hint = '', named] = /^\s*"?sep=(.)"?[,;\t]*\n/i.exec(lines) ?? [];
  const text = lines.slice(hint.length);
  const delimiter = named ?? delimiterOf(text);
  let { data, errors } = Papa.parse<string[]>(tightened(text, delimiter), { delimiter });
  // Many programs write tab-separated text with no quoting at all.
  if (errors.length > 0 && delimiter === '\t')
    ({ data, errors } = Papa.parse<string[]>(text, { delimiter, fastMode: true }));
  if (errors[0])
    throw new BadInput(
      `In ${name}, row ${(errors[0].row ?? 0) + 1} has a stray quotation mark; close it, or double it inside a quoted cell.`,
    );
  const plain = (cell: string) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);
  return data.map((cells, index) => ({ number: index + 1, cells: cells.map(plain) }));
}

/** The byte-order mark tells Excel that the file is UTF-8. */
export function writeCsv(entries: readonly GlossaryEntry[], delimiter: string): string {
  const rows = entries.map(({ source, target, to, note, kind, gender, aliases = [] }) =>
    [source, target, to, note, kind, gender, joinAliases(aliases)].map((cell) => cell ?? ''),
  );
  const header = ['source', 'target', 'language', 'note', 'kind', 'gender', 'aliases'];
  // A spreadsheet in another locale splits at other delimiters, and must find no formula after them.
  const quotes = (cell: string) => /[,;\t]/.test(cell);
  return `\ufeff${Papa.unparse([header, ...rows], { delimiter, quotes, escapeFormulae: FORMULA })}\r\n`;
}
