import { mendDocument } from '#formats/mend/index';
import { makeDocument, makeUnit } from '#formats/units';
import { expect, it } from '@jest/globals';
import iconv from 'iconv-lite';

const documentOf = (...texts) =>
  makeDocument({
    format: 'txt',
    units: texts.map((text, at) => makeUnit({ id: `u${at}`, kind: 'paragraph', text })),
  });
const mended = (...texts) => mendDocument(documentOf(...texts)).units[0].text;

/** As Windows does it: a byte with no character becomes the control of that number. */
const misread = (text, encoding) =>
  [...Buffer.from(text)]
    .map((byte) => iconv.decode(Buffer.of(byte), encoding).replace('\ufffd', String.fromCharCode(byte)))
    .join('');

const SENTENCES = [
  '“It’s a café — isn’t it?”',
  'Él llegó mañana',
  'Größe und Übung',
  'Voilà, à Noël',
  'Zażółć gęślą jaźń',
  'Привет, мир',
  'Καλημέρα κόσμε',
  'مرحبا بالعالم',
  '日本語のテキスト',
  'Tiếng Việt rất đẹp',
  'Well done 😀',
];

it.each(SENTENCES)('puts "%s" right', (sentence) => {
  expect(mended(misread(sentence, 'windows-1252'))).toBe(sentence);
  expect(mended(misread(sentence, 'latin1'))).toBe(sentence);
  expect(mended(misread(misread(sentence, 'windows-1252'), 'windows-1252'))).toBe(sentence);
});

it.each([
  [misread('Привет, мир', 'windows-1251'), 'Привет, мир'],
  [misread('Příliš žluťoučký kůň', 'windows-1250'), 'Příliš žluťoučký kůň'],
  ['Un cafÃ© très fort', 'Un café très fort'],
  ['â€œNoâ€\ufffd, he said', '“No”, he said'],
  ['dÃ©jÃ  vu', 'déjà vu'],
  ['the ﬁrst oﬃce', 'the first office'],
  ['trans\xadla\xad tion', 'translation'],
  ['a sen¬ tence', 'a sentence'],
])('mends %s', (damaged, sound) => {
  expect(mended(damaged)).toBe(sound);
});

it('closes a line-end hyphen only where the document knows the word', () => {
  const known = 'The harbour is well-known.';
  expect(mended('a har- bour, well- known, a far- off land', known)).toBe(
    'a harbour, well-known, a far- off land',
  );
});

it.each([
  ...SENTENCES,
  '«CAFÉ»',
  '„Weiß“, sagte er, „groß…“',
  'Er sagte »Gruß«',
  '“AMANHÃ” e IRMÃ… SÃO PAULO',
  'il a été «\xa0là\xa0» et arrivé\xa0»',
  'café…” é—“no”',
  'PÅ” Ö–Ä',
  'NESCAFÉ® NESTLÉ©',
  'Úžasný, Úšklebek, těžší, MŮŽE, TĚŽŠÍ',
  'Він, Ні, Ті, Всі, Ріка, Сіль, Её, Всё, «ВОТ», її, вії',
  'Ein- und Ausgang, pre- and post-war, in- en uitvoer',
  'می\u200cخواهم',
  '3×½ in, 2×£5, Ø¼',
])('leaves "%s" alone', (sound) => {
  const document = documentOf(sound, 'einund preand inen');
  expect(mendDocument(document)).toBe(document);
});

it('keeps ids, checksums and placeholders, lists the mend and changes nothing in place', () => {
  const document = documentOf('Sound.', '<1>cafÃ©</1><2/>');
  const before = structuredClone(document);
  const { units, mends } = mendDocument(document);
  expect(units).toEqual([before.units[0], { ...before.units[1], text: '<1>café</1><2/>' }]);
  expect(mends).toEqual([{ unit: 'u1', before: '<1>cafÃ©</1><2/>', after: '<1>café</1><2/>' }]);
  expect(document).toEqual(before);
});
