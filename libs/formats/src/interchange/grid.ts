import { BadInput } from '#contracts';
import { closest, lacksLanguage, type Draft, type Languages } from './entries.js';
import { headingOf, languageIn, type Heading, type Role } from './headings.js';

/** A spreadsheet's row, with the number that its user sees. */
export interface Row {
  number: number;
  cells: string[];
}

type Column = Heading & { index: number };

interface Layout {
  source: Column;
  targets: Column[];
  columns: Column[];
}

/** How far down a header is looked for, past titles. */
const TITLE_ROWS = 10;

const filled = ({ cells }: Row) => cells.filter((cell) => cell.trim()).length;
const holdsTerms = ({ role }: Heading) => role === 'source' || role === 'target' || role === 'term';

export function splitAliases(text: string): string[] {
  return (text.match(/(?:\\.|[^;|])+/gs) ?? []).map((alias) => alias.replace(/\\([;|\\])/g, '$1'));
}

export function joinAliases(aliases: readonly string[]): string {
  return aliases.map((alias) => alias.replace(/[;|\\]/g, '\\$&')).join('; ');
}

function columnsOf({ cells }: Row): Column[] {
  const columns = cells.map((cell, index) => ({ ...headingOf(cell), index }));
  // "To" heads the translations where nothing else does, and "No" heads row numbers.
  const terms = columns.filter(holdsTerms).length;
  return columns.map((column) => {
    const word = cells[column.index]?.trim() ?? '';
    if (terms === 1 && /^to$/i.test(word)) return { ...column, role: 'target' };
    return terms > 2 && column.index === 0 && /^no\.?$/i.test(word) ? { index: 0, role: 'other' } : column;
  });
}

export function isHeader(row: Row): boolean {
  const terms = columnsOf(row).filter(holdsTerms);
  return new Set(terms.map(({ role, language }) => language ?? role)).size > 1;
}

function layoutOf(where: string, header: Row, { from }: Languages): Layout {
  const columns = columnsOf(header);
  const terms = columns.filter(holdsTerms);
  const languages = terms.map(({ language }) => language);
  const wanted = from && closest(from, languages);
  const source =
    terms.find(({ language }) => wanted && language === wanted) ??
    terms.find(({ role }) => role === 'source') ??
    terms.find(({ role, language }) => role === 'term' && !language) ??
    terms.find(({ role }) => role === 'term');
  if (!source) throw new BadInput(`${where} names no source column; head one "source".`);
  if (from && source.language && source.language !== wanted) throw lacksLanguage(where, from, languages);
  const targets = terms.filter((column) => column !== source);
  const twin = targets.find((column) =>
    targets.some((other) => other !== column && other.language === column.language),
  );
  if (twin)
    throw new BadInput(
      `${where} has two columns that could hold the translation; remove one, or head each with its language.`,
    );
  return { source, targets, columns };
}

/** Without a header, the columns are the term, its translation and a note. */
function plainLayout(name: string, rows: readonly Row[]): Layout {
  const start = rows.reduce(
    (least, { cells }) =>
      Math.min(
        least,
        cells.findIndex((cell) => cell.trim()),
      ),
    Infinity,
  );
  const wide = rows.find(({ cells }) => cells.slice(start + 3).some((cell) => cell.trim()));
  const numbered = rows.every((row) => filled(row) > 2 && /^\d+$/.test(row.cells[start] ?? ''))
    ? rows[0]
    : undefined;
  const unclear = wide ?? numbered;
  if (unclear)
    throw new BadInput(
      `In ${name}, row ${unclear.number}, it is unclear which column is which; add a header such as "source,target,note".`,
    );
  const column = (role: Role, offset: number) => ({ role, index: start + offset });
  return { source: column('source', 0), targets: [column('target', 1)], columns: [column('note', 2)] };
}

function draftsOf(name: string, { number, cells }: Row, { source, targets, columns }: Layout): Draft[] {
  const place = `row ${number}`;
  const cellOf = (role: Role, language?: string) =>
    columns
      .filter(
        (column) =>
          column.role === role && (!column.language || [language, source.language].includes(column.language)),
      )
      .map(({ index }) => cells[index]?.trim())
      .filter(Boolean)
      .join('; ');
  const named = cellOf('to');
  const language = named ? languageIn(named) : undefined;
  if (named && !language)
    throw new BadInput(`In ${name}, ${place}, "${named}" is not a language; give a tag such as es or pt-BR.`);
  const drafts = targets.map((target) => ({
    place,
    source: cells[source.index] ?? '',
    target: cells[target.index] ?? '',
    to: target.language ?? language,
    note: cellOf('note', target.language),
    kind: cellOf('kind'),
    gender: cellOf('gender', target.language),
    aliases: splitAliases(cellOf('aliases')),
  }));
  // A table of several languages may have gaps.
  return drafts.filter((draft) =>
    targets.length > 1 ? draft.source.trim() && draft.target.trim() : (draft.source + draft.target).trim(),
  );
}

/** The entries of a table, whatever file it came from. */
export function readGrid(name: string, grid: readonly Row[], languages: Languages): Draft[] {
  const rows = grid.filter((row) => filled(row) > 0 && !(filled(row) === 1 && row.cells[0]?.startsWith('#')));
  const first = rows.findIndex((row) => filled(row) > 1);
  if (first < 0) return [];
  // Below other rows of several cells, two short words such as "it, lo" are a term and not two language tags.
  const headerAt = rows
    .slice(0, first + TITLE_ROWS)
    .findIndex(
      (row, index) =>
        isHeader(row) &&
        (index === first ||
          row.cells.some((cell) => cell.trim().length > 2) ||
          row.cells.some((cell) => cell.trim().toLowerCase() === languages.from)),
    );
  const header = rows[headerAt];
  const key = (row: Row) => row.cells.join('\t').trim();
  const body = rows.slice(header ? headerAt + 1 : first).filter((row) => !header || key(row) !== key(header));
  const layout = header
    ? layoutOf(`The header of ${name} (row ${header.number})`, header, languages)
    : plainLayout(name, body);
  const width = header ? header.cells.length : Infinity;
  const overlong = body.find(({ cells }) => cells.slice(width).some((cell) => cell.trim()));
  if (overlong)
    throw new BadInput(
      `In ${name}, row ${overlong.number} has more cells than the header; put quotes around text that holds the delimiter.`,
    );
  return body.flatMap((row) => draftsOf(name, row, layout));
}
