import { keepsPlaceholders, parseInline, printInline } from '#contracts';
import { convert, decode, detectFormat, formats, mendDocument, seenText } from '#formats';
import {
  readGlossary,
  readTmx,
  readXliff,
  writeGlossary,
  writeTmx,
  writeXliff,
} from '#formats/interchange/index';
import { isZip, makeArchive, openArchive } from '#formats/zip/index';
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { makePdf, rule, text } from '../formats/pdf/make-pdf.js';
import { samplesOf } from '../formats/samples.js';
import { pick, PIECES } from './mutations.js';

function textsOf(source) {
  if (!isZip(source.bytes)) return decode(source).text;
  const archive = openArchive(source);
  return archive.names
    .toSorted()
    .map((name) => [name, archive.packed(name).toString('latin1')])
    .filter(([name]) => name !== 'mimetype');
}

function pseudoTranslation({ text }) {
  const translate = (part) =>
    part.type === 'text' ? { ...part, text: part.text.replace(/\p{L}+/gu, '$&ж') } : part;
  return printInline(parseInline(text).map(translate));
}

/** Only reading and converting may refuse: what was read must be written. */
async function checkFile(source, read, thorough) {
  const format = detectFormat(source);
  const reading = await (await format.load()).read(source);
  read();
  const { units } = reading.document;
  const original = reading.rebuilt ?? source;
  const written = async (texts, options) => ({
    name: original.name,
    bytes: await reading.write(texts, options),
    encoding: 'utf-8',
  });
  mendDocument(reading.document);
  reading.visibleText();

  const texts = units.map(pseudoTranslation);
  const codec = await (reading.rebuilt ? detectFormat(original) : format).load();
  const back = (await codec.read(await written(texts, { language: 'ru' }))).document.units;
  assert.deepEqual(
    back.map((unit) => seenText(unit.text, unit)),
    texts.map((text, at) => seenText(text, units[at])),
    'The translation does not read back.',
  );
  if (!thorough) return;
  assert.equal(new Set(units.map(({ id }) => id)).size, units.length, 'Two units share an id.');
  assert.ok(
    units.every(({ text }) => text.trim() && keepsPlaceholders(text, text)),
    'A unit is malformed.',
  );
  // A file in another encoding is written as UTF-8, and may have to say so.
  if (
    isZip(original.bytes) ||
    (isUtf8(original.bytes) && /^(?:utf-8|ascii)$/i.test(reading.document.encoding))
  )
    assert.deepEqual(
      textsOf(await written(units.map(({ text }) => text))),
      textsOf(original),
      'Its own text changes the file.',
    );
  await codec.read(await written(texts, { language: 'ar', bilingual: true }));
  read(false);
  await convert(
    source,
    thorough(formats.filter(({ family, id }) => family === format.family && id !== 'pdf')),
  );
}

/** Words and rules strewn over a few pages, which reach the layout where damaged bytes seldom do. */
function strewnPdf(random) {
  const words = [
    'The boats came in be-',
    'fore the storm.',
    'Chapter 2',
    '12',
    '• Nets',
    '1.',
    'x = y',
    'Figure 1: Oars',
    '3.5',
    '*',
  ];
  const item = (_, line) =>
    random(12) === 0
      ? rule(random(300), random(600), random(800))
      : text(
          pick(random, [60, 60, 72, 200, 320, random(600)]),
          random(4) ? 60 + 12 * (line >> 1) : random(800),
          pick(random, random(5) ? words : PIECES),
          {
            size: pick(random, [10, 10, 10, 10, 7, 18, random(90)]),
            font: pick(random, ['roman', 'roman', 'roman', 'bold', 'italic', 'mono', 'math']),
          },
        );
  return makePdf(Array.from({ length: 1 + random(3) }, () => Array.from({ length: random(60) }, item)));
}

const LANGUAGES = { from: 'en', to: 'es' };
const TERMS = [
  { source: 'the old harbour wall', target: 'el puerto, "viejo"', note: 'Never the dock or quay.' },
  { source: 'Ann', target: 'Ana' },
];
const PAIR = {
  source: 'The <1>old grey boats</1> came in<2/> late.',
  target: 'Los <1>barcos</1> llegaron<2/> tarde.',
};

function workbook() {
  const cell = (place, index) => `<c r="${place}" t="s"><v>${index}</v></c>`;
  const link = (type, target) =>
    `<Relationship Id="${type}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  return makeArchive([
    ['_rels/.rels', `<Relationships>${link('officeDocument', 'xl/workbook.xml')}</Relationships>`],
    [
      'xl/workbook.xml',
      '<workbook xmlns:r="r"><sheets><sheet name="Terms" r:id="worksheet"/></sheets></workbook>',
    ],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships>${link('worksheet', 'worksheets/sheet1.xml')}${link('sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    ],
    [
      'xl/sharedStrings.xml',
      '<sst><si><t>source</t></si><si><t>target</t></si><si><r><t>puerto</t></r></si></sst>',
    ],
    [
      'xl/worksheets/sheet1.xml',
      `<worksheet><sheetData><row r="1">${cell('A1', 0)}${cell('B1', 1)}</row><row r="2"><c r="A2" t="inlineStr"><is><t>the old harbour wall</t></is></c>${cell('B2', 2)}</row></sheetData></worksheet>`,
    ],
  ]);
}

function glossary(id, bytes = Buffer.from(writeGlossary(TERMS, id, LANGUAGES))) {
  const terms = (source) => readGlossary(source, LANGUAGES).map(({ source }) => seenText(source));
  return {
    id,
    samples: [{ name: `terms.${id}`, bytes }],
    check(source, read) {
      const entries = readGlossary(source, LANGUAGES);
      read();
      const written = Buffer.from(writeGlossary(entries, 'yaml', LANGUAGES));
      assert.deepEqual(
        terms({ name: 'terms.yaml', bytes: written, encoding: 'utf-8' }),
        terms(source),
        'The terms do not read back.',
      );
    },
  };
}

function exchange(id, bytes, readFile, textsIn) {
  const check = (source) =>
    assert.ok(
      textsIn(readFile(source)).every((text) => keepsPlaceholders(text, text)),
      'Placeholders do not nest.',
    );
  return { id, samples: [{ name: `job.${id}`, bytes }], check };
}

function checkInline({ bytes }) {
  const text = Buffer.from(bytes).toString();
  assert.deepEqual(
    parseInline(printInline(parseInline(text))),
    parseInline(text),
    'The parts do not read back.',
  );
  assert.deepEqual(
    parseInline(printInline([{ type: 'text', text: `${text}.` }])),
    [{ type: 'text', text: `${text}.` }],
    'Text does not stay text.',
  );
  keepsPlaceholders(text, text);
}

/**
 * `check(source, read, choose)` calls `read()` once a refusal would be a fault. It gets `choose` where it is to be
 * thorough. The zip and XML readers are reached through the formats that use them.
 */
export const targets = [
  ...(await Promise.all(
    formats.map(async (format) => ({ id: format.id, samples: await samplesOf(format), check: checkFile })),
  )),
  { id: 'pdf-layout', generate: strewnPdf, check: checkFile },
  ...['csv', 'yaml', 'tbx'].map((id) => glossary(id)),
  glossary('xlsx', workbook()),
  exchange('tmx', writeTmx([{ ...LANGUAGES, ...PAIR }]), readTmx, (pairs) =>
    pairs.flatMap(({ source, target }) => [source, target]),
  ),
  exchange(
    'xliff',
    writeXliff({ name: 'a.md', ...LANGUAGES, units: [{ id: 'u1', approved: true, ...PAIR }] }),
    readXliff,
    ({ units }) => units.flatMap(({ source, target = '' }) => [source, target]),
  ),
  {
    id: 'inline',
    samples: [{ name: 'unit', bytes: Buffer.from(`${PAIR.source} <\\3>`) }],
    check: checkInline,
  },
];
