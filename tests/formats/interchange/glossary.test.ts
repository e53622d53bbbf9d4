import { BadInput } from '#contracts';
import { readGlossary, writeGlossary } from '#formats/interchange/index';
import { makeArchive } from '#formats/zip/index';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';

const read = (content, languages = {}, name = 'terms.csv') =>
  readGlossary({ name, bytes: Buffer.from(content) }, languages);
const pairs = (entries) => entries.map(({ source, target }) => `${source}=${target}`);
const BOTH = ['whale=ballena', 'sea=mar'];

describe('a glossary in CSV', () => {
  it.each([
    'whale,ballena\nsea,mar',
    'sea,mar\nwhale,ballena',
    'Source;Target\r\nwhale;ballena\r\n\r\n;\r\nsea;mar\r\n',
    'sep=|\nterm|translation\nwhale|ballena\nsea|mar',
    'My terms, second draft\t\n\nEnglish\tSpanish\nwhale\tballena\nsea\tmar',
    'Moby-Dick\nwhale, "ballena"\nsea, mar',
    'ID,Notes,Español,English\n1,"big, wet",ballena,whale\n2,,mar,sea',
    ',source_en,Target (es-MX)\n,whale,ballena\n,sea,mar\n,whale,ballena',
  ])('reads %j', (content) => {
    expect(pairs(read(content, { from: 'en', to: 'es' })).sort()).toEqual(BOTH.toSorted());
  });

  it('reads several languages with gaps, or the one asked for', () => {
    const content = 'en,es,pt-BR,kind,aliases\nwhale,ballena,baleia,Animal,leviathan; fish\nsea,mar,,,';
    expect(read(content).map(({ to }) => to)).toEqual(['es', 'pt-BR', 'es']);
    expect(read(content, { to: 'pt' })).toEqual([
      { source: 'whale', target: 'baleia', to: 'pt-BR', kind: 'animal', aliases: ['leviathan', 'fish'] },
    ]);
  });

  it.each([
    ['whale,ballena\n\nwhale,cachalote', /"ballena" in row 1 and as "cachalote" in row 3/],
    ['whale,ballena\nsea,', /row 2, "sea" has no translation/],
    ['source,target\nAhab, Captain,Ahab', /row 2 has more cells/],
    ['whale,ballena\n"sea,mar', /row 2 has a stray quotation mark/],
    ['1,whale,ballena\n2,sea,mar', /row 1, it is unclear which column/],
    ['source,target,translation\na,b,c', /row 1\) has two columns/],
    ['English,German\nwhale,Wal', /no Spanish terms, only German/],
    ['French,Spanish\nmer,mar', /no English terms/],
    ['source,target\n', /holds no terms/],
  ])('refuses %j', (content, message) => {
    const attempt = () => read(content, { from: 'en', to: 'es' });
    expect(attempt).toThrow(BadInput);
    expect(attempt).toThrow(message);
  });
});

describe('a glossary in another format', () => {
  it.each([
    'whale: ballena\nsea: mar',
    'terms:\n  - whale: ballena\n  - {source: sea, target: mar}',
    'whale: {es: ballena, de: Wal}\nsea: {translation: mar, note: wet}',
    '- {en: whale, es: ballena}\n- [sea, mar]',
    'es:\n  whale: ballena\n  sea: mar\nde:\n  sea: Meer',
  ])('reads the YAML %j', (content) => {
    expect(pairs(read(content, { from: 'en', to: 'es' }, 'upload'))).toEqual(BOTH);
  });

  it('keeps YAML words as words, and names the line of a contradiction', () => {
    expect(pairs(read('no: non\n007: null', {}, 'a.yml'))).toEqual(['no=non', '007=null']);
    expect(() => read('a: b\nc: d\na: e', {}, 'a.yml')).toThrow(/line 1 .* line 3/);
  });

  it('reads XLSX with shared, rich and inline strings', () => {
    const bytes = makeArchive([
      ['xl/workbook.xml', '<workbook xmlns:r="r"><sheets><sheet name="Terms" r:id="a"/></sheets></workbook>'],
      [
        'xl/_rels/workbook.xml.rels',
        '<Relationships><Relationship Id="a" Target="/xl/s.xml"/><Relationship Type="x/sharedStrings" Target="t.xml"/></Relationships>',
      ],
      [
        'xl/t.xml',
        '<sst><si><r><t>wha</t></r><r><t>le</t></r><rPh><t>x</t></rPh></si><si><t>ballena</t></si></sst>',
      ],
      [
        'xl/s.xml',
        `<worksheet><row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" t="s"><v>1</v></c></row>
        <row r="5"><c r="B5" t="inlineStr"><is><t>sea</t></is></c><c r="C5" t="str"><f>A1</f><v>mar</v></c></row></worksheet>`,
      ],
    ]);
    expect(pairs(read(bytes, {}, 'terms.xlsx'))).toEqual(BOTH);
  });

  it.each([
    ['martif', 'termEntry', 'langSet', 'tig'],
    ['tbx', 'conceptEntry', 'langSec', 'termSec'],
  ])('takes the preferred term from TBX with the root %s', (root, concept, section, group) => {
    const term = (words, status) =>
      `<${group}><term>${words}</term><termNote type="administrativeStatus">${status}Term-admn-sts</termNote></${group}>`;
    const content = `<${root} xml:lang="en"><${concept}>
      <${section} xml:lang="ES">${term('lanza', 'deprecated')}${term('fisga', 'admitted')}${term('arpón', 'preferred')}</${section}>
      <${section} xml:lang="en">${term('iron', 'admitted')}${term('harpoon', 'preferred')}</${section}></${concept}></${root}>`;
    expect(read(content)).toEqual([{ source: 'harpoon', target: 'arpón', to: 'es', aliases: ['iron'] }]);
  });
});

describe.each(['csv', 'tsv', 'yaml', 'tbx'])('writing %s', (format) => {
  const word = fc
    .array(
      fc.constantFrom(
        'a',
        'é',
        '=1+1',
        "'",
        '-',
        '@',
        '"',
        ',',
        ', "',
        ';',
        '|',
        '\\',
        '<',
        '#',
        'no',
        ': x',
      ),
      { minLength: 1, maxLength: 3 },
    )
    .map((pieces) => pieces.join(''));
  const entry = fc.record(
    {
      source: word,
      target: word,
      to: fc.constantFrom('es', 'pt-BR'),
      note: fc.tuple(word, word).map((both) => both.join('\n')),
      kind: fc.constant('person'),
      gender: fc.constant('female'),
      aliases: fc.array(word, { minLength: 1, maxLength: 2 }),
    },
    { requiredKeys: ['source', 'target', 'to'] },
  );

  it('reads back unchanged', () => {
    const property = fc.property(
      fc.uniqueArray(entry, { minLength: 1, selector: ({ source }) => source }),
      (entries) => {
        const bytes = writeGlossary(entries, format, { from: 'en' });
        expect(readGlossary({ name: `terms.${format}`, bytes })).toEqual(entries);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

it('writes no cell that a spreadsheet would run', () => {
  const written = Buffer.from(
    writeGlossary([{ source: '=SUM(A1)', target: '-ism', note: '@x' }], 'csv'),
  ).toString();
  expect(written.split('\r\n')[1]).toBe(`"'=SUM(A1)","'-ism",,"'@x",,,`);
});
