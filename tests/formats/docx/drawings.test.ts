import { markDocx } from '#formats/listening/word-parts';
import { openArchive } from '#formats/zip/index';
import { expect, it } from '@jest/globals';
import figures from '../samples/docx/figures.js';
import { opened } from '../text/opened.js';
import { chart, diagram, drawn, newChart, richText } from './figures.js';
import { docx, paragraph, run } from './files.js';

const open = ({ name, bytes }) => opened(name, bytes);
const withParts = (parts) => open(docx(paragraph(run('Look.')), parts));
const partOf = (bytes, type) =>
  Buffer.from(openArchive({ name: '', bytes }).read(`word/${type}.xml`)).toString();
const textsIn = (bytes, type) =>
  [...partOf(bytes, type).matchAll(/<(?:a:t|cx?:v)>([^<]*)/g)].map(([, text]) => text);
const SPANISH = [
  'Cifras.',
  'Marea <1>viva</1><2/>y alta',
  'Pleamar',
  'Estación',
  'Planear',
  '<1>Zarpar</1> ya',
  'Plano',
];

it("translates a chart's own text, and names what its workbook would put back", async () => {
  const file = await open(figures);
  expect(file.texts.slice(1, 4)).toEqual(['Height of the <1>spring</1><2/>tide', 'High water', 'Season']);
  expect(file.exclusions.map(({ text }) => text)).toEqual(['Summer', 'Winter', 'feet']);
  expect(file.notices).toEqual([
    expect.stringContaining('3 labels in charts or diagrams ("Summer", "Winter", "feet")'),
  ]);
  const written = await file.write(SPANISH, { language: 'es' });
  expect(textsIn(written, 'chart').join('|')).toBe('Marea |viva|y alta|Pleamar|Summer|Winter|4|7|Estación');
  expect(partOf(written, 'chart')).toContain('<a:rPr lang="es" b="1"/><a:t>viva</a:t></a:r><a:br/>');
  expect(await file.validate(written, { language: 'es' })).toEqual([]);
});

it('translates the categories of a chart that has no workbook', async () => {
  const { texts } = await withParts({ chart: chart({ workbook: false }) });
  expect(texts).toEqual(['Look.', 'Tides', 'High water', 'Summer', 'Winter', 'Season']);
});

it('translates a category once for all its copies, and no date', async () => {
  const own = chart({ workbook: false });
  const file = await withParts({ chart: own.replace('Winter', 'Summer').replace('High water', '2020-01') });
  expect(file.texts).toEqual(['Look.', 'Tides', 'Summer', 'Season']);
  const written = await file.write(file.texts.with(2, 'Verano'));
  expect(textsIn(written, 'chart').slice(1, 4)).toEqual(['2020-01', 'Verano', 'Verano']);
});

it("names the words in a number format that comes from the chart's cells", async () => {
  const linked = chart().replace('<c:numCache>', '$&<c:formatCode>0" fathoms"</c:formatCode>');
  expect((await withParts({ chart: linked })).notices).toEqual([expect.stringContaining('"fathoms"')]);
});

it("repeats a label's field in a bilingual file", async () => {
  const title = `${drawn('It was ')}<a:fld id="1" type="VALUE"><a:t>[VALUE]</a:t></a:fld>${drawn(' high')}`;
  const file = await withParts({ chart: chart({ title }) });
  const written = await file.write(file.texts.with(1, 'Era <1/> alto'), { bilingual: true });
  expect(textsIn(written, 'chart').join('')).toContain('It was [VALUE] highEra [VALUE] alto');
});

it('writes both copies of the title of a newer chart', async () => {
  const file = await withParts({ chartEx: newChart('Costs') });
  expect(file.exclusions).toEqual([{ reason: 'chart data', text: 'Rent' }]);
  expect(textsIn(await file.write(['Mira.', 'Gastos']), 'chartEx')).toEqual(['Gastos', 'Gastos']);
});

it('gives each SmartArt shape the translation of its own point, although two read the same', async () => {
  const written = await (await open(figures)).write(SPANISH);
  expect(textsIn(written, 'diagramData')).toEqual(['Planear', 'Zarpar', ' ya', 'Plano']);
  expect(textsIn(written, 'diagramDrawing')).toEqual(['Plano', 'Zarpar', ' ya', 'Planear']);
});

it('says nothing of a diagram that is translated whole, and names a shape that its data lacks', async () => {
  const [plan, stale] = ['Plan', 'Draft'].map((text) => [richText(drawn(text))]);
  expect((await withParts(diagram(plan, 'rId3'))).notices).toEqual([]);
  expect((await withParts(diagram(plan, 'rId3', stale))).notices).toEqual([
    expect.stringContaining('"Draft"'),
  ]);
});

it('turns a label right to left', async () => {
  const file = await withParts({ chart: chart() });
  const written = await file.write(file.texts.with(3, 'עונה'), { language: 'he' });
  expect(partOf(written, 'chart')).toContain('<a:p><a:pPr rtl="1"/><a:r><a:rPr lang="he"/><a:t>עונה</a:t>');
});

it('keeps labels out of a narration', () => {
  expect(markDocx(figures).map(({ apparatus }) => apparatus)).toEqual([
    undefined,
    ...Array(6).fill('chart or diagram'),
  ]);
});
