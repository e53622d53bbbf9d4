import { BadInput } from '#contracts';
import { posix } from 'node:path';
import type { Source } from '../format.js';
import {
  childElements,
  decodeXml,
  descendants,
  parseXml,
  textOf,
  valueOf,
  type XmlElement,
} from '../xml/index.js';
import { openArchive } from '../zip/index.js';
import type { Row } from './grid.js';

const WORKBOOK = 'xl/workbook.xml';
const MAX_COLUMNS = 256;

/** Leaves out the phonetic readings that Excel keeps beside Japanese text. */
function stringOf(item: XmlElement): string {
  return descendants(item, 't')
    .filter(({ parent }) => parent?.local !== 'rPh')
    .map(textOf)
    .join('')
    .replace(/_x([\dA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

function cellText(cell: XmlElement, strings: readonly string[]): string {
  const value = childElements(cell, 'v').map(textOf).join('');
  const type = valueOf(cell, 't');
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  return type === 'inlineStr' ? stringOf(cell) : type === 'e' ? '' : value;
}

function rowsOf(sheet: XmlElement, strings: readonly string[]): Row[] {
  return descendants(sheet, 'row').map((row, index) => {
    const cells: string[] = [];
    for (const cell of childElements(row, 'c')) {
      const letters = /^[A-Z]+/.exec(valueOf(cell, 'r') ?? '')?.[0] ?? '';
      const column = [...letters].reduce((total, letter) => total * 26 + parseInt(letter, 36) - 9, 0);
      if (column > MAX_COLUMNS) break;
      while (cells.length < column - 1) cells.push('');
      cells.push(cellText(cell, strings));
    }
    return { number: Number(valueOf(row, 'r') ?? index + 1), cells };
  });
}

/** The visible sheets of a workbook, in order. */
export function readSheets(source: Source): { name: string; rows: Row[] }[] {
  const archive = openArchive(source);
  if (!archive.has(WORKBOOK))
    throw new BadInput(`${source.name} is not an Excel workbook; save it as XLSX or CSV.`);
  const part = (path: string) => parseXml(decodeXml(source.name, archive.read(path)), source.name);
  const relations = childElements(part('xl/_rels/workbook.xml.rels'));
  const partsWhere = (test: (relation: XmlElement) => boolean) =>
    relations
      .filter(test)
      .map((relation) => part(posix.resolve('/xl', valueOf(relation, 'Target') ?? '').slice(1)));
  const strings = partsWhere((relation) => /\/sharedStrings$/.test(valueOf(relation, 'Type') ?? ''))
    .flatMap((table) => childElements(table, 'si'))
    .map(stringOf);
  return descendants(part(WORKBOOK), 'sheet')
    .filter((sheet) => (valueOf(sheet, 'state') ?? 'visible') === 'visible')
    .map((sheet) => {
      const id = sheet.attributes.find(({ local }) => local === 'id')?.value;
      const rows = partsWhere((relation) => valueOf(relation, 'Id') === id).flatMap((each) =>
        rowsOf(each, strings),
      );
      return { name: valueOf(sheet, 'name') ?? '', rows };
    });
}
