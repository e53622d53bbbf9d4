import type { Structure } from '../format.js';
import { escapeAttribute, escapeXml } from '../xml/index.js';
import { tagWith, WORD_NAMESPACE } from './elements.js';
import { languageElement, type Target } from './language.js';

export const w = tagWith('w');
const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** In twentieths of a point, on A4 with margins of an inch. */
export const TEXT_WIDTH = 9026;
export const INDENT = 540;
export const PAGE = w(
  'sectPr',
  {},
  w('pgSz', { w: 11906, h: 16838 }) +
    w('pgMar', { top: 1440, right: 1440, bottom: 1440, left: 1440, header: 708, footer: 708, gutter: 0 }),
);

export function partOf(name: string, content: string): string {
  return PROLOG + w(name, { 'xmlns:w': WORD_NAMESPACE, 'xmlns:r': OFFICE }, content);
}

const size = (points: number) => w('sz', { val: points * 2 }) + w('szCs', { val: points * 2 });
export const BOLD = w('b') + w('bCs');
export const line = (side: string) => w(side, { val: 'single', sz: 4, space: 0, color: '999999' });
const MONOSPACE =
  w('rFonts', { ascii: 'Courier New', hAnsi: 'Courier New', cs: 'Courier New' }) + w('noProof');

function style(type: 'paragraph' | 'character', name: string, run: string, paragraph = ''): string {
  const styleId = name.replace(/(?:^| )(.)/g, (_, letter: string) => letter.toUpperCase());
  const basis = type === 'paragraph' ? w('basedOn', { val: 'Normal' }) : '';
  const properties = (paragraph && w('pPr', {}, paragraph)) + (run && w('rPr', {}, run));
  return w('style', { type, styleId }, w('name', { val: name }) + basis + w('qFormat') + properties);
}

export function stylesPart(target: Target | undefined): string {
  const run =
    w('rFonts', { ascii: 'Georgia', hAnsi: 'Georgia' }) +
    size(11) +
    (target ? languageElement(w, target) : '');
  const spacing = w('spacing', { after: 140, line: 276, lineRule: 'auto' });
  const heading = (points: number, index: number) =>
    style(
      'paragraph',
      `heading ${index + 1}`,
      BOLD + size(points),
      w('keepNext') + w('spacing', { before: 320 }) + w('outlineLvl', { val: index }),
    );
  const styles = [
    w('docDefaults', {}, w('rPrDefault', {}, w('rPr', {}, run)) + w('pPrDefault', {}, w('pPr', {}, spacing))),
    w(
      'style',
      { type: 'paragraph', default: 1, styleId: 'Normal' },
      w('name', { val: 'Normal' }) + w('qFormat'),
    ),
    style('paragraph', 'Title', BOLD + size(26), w('keepNext')),
    ...[20, 16, 14, 12, 11, 11].map(heading),
    style('paragraph', 'Quote', '', w('ind', { left: INDENT, right: INDENT })),
    style('paragraph', 'List Paragraph', '', w('spacing', { after: 60 })),
    style('paragraph', 'Table Text', size(10), w('spacing', { before: 40, after: 40 })),
    style('paragraph', 'Source Code', MONOSPACE + size(9)),
    style('paragraph', 'footnote text', size(9), w('spacing', { after: 40 })),
    style('character', 'footnote reference', w('vertAlign', { val: 'superscript' })),
    style('character', 'Verbatim Char', MONOSPACE),
    style('character', 'Hyperlink', w('color', { val: '0563C1' }) + w('u', { val: 'single' })),
  ];
  return partOf('styles', styles.join(''));
}

export interface ListDesign {
  ordered: boolean;
  start: number;
}

/** The list at index n has the id n + 1. */
export function numberingPart(lists: ListDesign[]): string {
  const designs = lists.map(({ ordered, start }, abstractNumId) => {
    const level = (_: unknown, ilvl: number) =>
      w(
        'lvl',
        { ilvl },
        w('start', { val: start }) +
          w('numFmt', { val: ordered ? 'decimal' : 'bullet' }) +
          w('lvlText', { val: ordered ? `%${ilvl + 1}.` : '•' }) +
          w('pPr', {}, w('ind', { left: INDENT * (ilvl + 1), hanging: 420 })),
      );
    return w('abstractNum', { abstractNumId }, Array.from({ length: 9 }, level).join(''));
  });
  const instances = lists.map((_, val) => w('num', { numId: val + 1 }, w('abstractNumId', { val })));
  return partOf('numbering', designs.join('') + instances.join(''));
}

const SEPARATORS = ['separator', 'continuationSeparator'];

export function footnotesPart(notes: string[]): string {
  const separators = SEPARATORS.map((type, index) =>
    w('footnote', { type, id: index - 1 }, w('p', {}, w('r', {}, w(type)))),
  );
  return partOf('footnotes', separators.join('') + notes.join(''));
}

export function settingsPart(): string {
  const mode = w('compatSetting', {
    name: 'compatibilityMode',
    uri: 'http://schemas.microsoft.com/office/word',
    val: 15,
  });
  return partOf(
    'settings',
    w('footnotePr', {}, w('footnote', { id: -1 }) + w('footnote', { id: 0 })) + w('compat', {}, mode),
  );
}

export function corePart({ title, author, language }: Structure): string {
  const fields = Object.entries({ title, creator: author, language })
    .map(([name, value]) => (value ? `<dc:${name}>${escapeXml(value)}</dc:${name}>` : ''))
    .join('');
  return `${PROLOG}<cp:coreProperties xmlns:cp="${PACKAGE}/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">${fields}</cp:coreProperties>`;
}

export type Link = [type: string, target: string];

/** The link at index n has the id rId(n + 1). */
export function relationshipsPart(links: Link[]): string {
  const entries = links.map(([type, target], index) => {
    const uri =
      type === 'core-properties' ? `${PACKAGE}/relationships/metadata/${type}` : `${OFFICE}/${type}`;
    const mode = type === 'hyperlink' ? ' TargetMode="External"' : '';
    return `<Relationship Id="rId${index + 1}" Type="${uri}" Target="${escapeAttribute(target)}"${mode}/>`;
  });
  return `${PROLOG}<Relationships xmlns="${PACKAGE}/relationships">${entries.join('')}</Relationships>`;
}

export function contentTypesPart(parts: string[], pictureTypes: Map<string, string>): string {
  const prefix = 'application/vnd.openxmlformats-';
  const defaults = new Map([
    ['rels', `${prefix}package.relationships+xml`],
    ['xml', 'application/xml'],
    ...pictureTypes,
  ]);
  const override = (name: string, type: string) =>
    `<Override PartName="/${name}.xml" ContentType="${prefix}${type}+xml"/>`;
  const entries = [
    ...[...defaults].map(([extension, type]) => `<Default Extension="${extension}" ContentType="${type}"/>`),
    override('docProps/core', 'package.core-properties'),
    override('word/document', 'officedocument.wordprocessingml.document.main'),
    ...parts.map((name) => override(`word/${name}`, `officedocument.wordprocessingml.${name}`)),
  ];
  return `${PROLOG}<Types xmlns="${PACKAGE}/content-types">${entries.join('')}</Types>`;
}

interface Picture {
  id: number;
  relationship: string;
  alt: string;
  width: number;
  height: number;
}

/** A picture in line with the text, at 96 pixels to the inch or as large as fits a `room` that wide. */
export function drawing({ id, relationship, alt, width, height }: Picture, room: number): string {
  const scale = Math.min(9525, (room * 635) / width, (13_000 * 635) / height);
  const extent = `cx="${Math.round(width * scale)}" cy="${Math.round(height * scale)}"`;
  const name = `id="${id}" name="Picture ${id}"`;
  return (
    `<w:drawing><wp:inline xmlns:wp="${DRAWING}/wordprocessingDrawing"><wp:extent ${extent}/>` +
    `<wp:docPr ${name} descr="${escapeAttribute(alt)}"/>` +
    `<a:graphic xmlns:a="${DRAWING}/main"><a:graphicData uri="${DRAWING}/picture"><pic:pic xmlns:pic="${DRAWING}/picture">` +
    `<pic:nvPicPr><pic:cNvPr ${name}/><pic:cNvPicPr/></pic:nvPicPr>` +
    `<pic:blipFill><a:blip r:embed="${relationship}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>` +
    `<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${extent}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>` +
    `</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>`
  );
}
