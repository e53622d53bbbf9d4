// Runs every DOCX, text and Markdown file of the corpus through reading, writing and converting.
//   tsx bench/office.ts DATA [--keep FOLDER]
// With --keep, the written files stay in FOLDER, where LibreOffice can convert them all in one call.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { blocks, parseInline, printInline } from '#contracts';
import { decode, detectFormat } from '#formats';
import { mendDocument } from '#formats/mend/index';
import { formats } from '#formats';
import { absentTexts, seenText } from '#formats/proof';
import { isZip, openArchive } from '#formats/zip/index';
import { checkExtraction } from '#quality/document/extraction';

const { values: flags, positionals } = parseArgs({
  options: { keep: { type: 'string' } },
  allowPositionals: true,
});
if (!positionals[0]) throw new Error('Usage: tsx bench/office.ts DATA [--keep FOLDER]');
const books = join(positionals[0], 'books');
const cases = JSON.parse(readFileSync(join(books, 'cases/expected.json'), 'utf8'));

const accent = (text) => text.replace(/[aeiouаео]/g, '$&\u0301').normalize();

function pseudoTranslate(text) {
  return printInline(
    parseInline(text).map((part) => (part.text ? { ...part, text: accent(part.text) } : part)),
  );
}

function contentOf(source) {
  if (!isZip(source.bytes)) return decode(source).text;
  const archive = openArchive(source);
  return archive.names.map((name) => Buffer.from(archive.read(name)).toString('latin1')).join('\n');
}

const lettersIn = (text) => text.match(/\p{L}/gu)?.length ?? 0;

async function* faultsOf(source, codec, reading) {
  const { units } = reading.document;
  const own = units.map(({ text }) => text);
  const texts = own.map(pseudoTranslate);
  const keep = (name, bytes) => {
    if (flags.keep) writeFileSync(join(flags.keep, name), bytes);
    return { name, bytes, encoding: 'utf-8' };
  };
  const write = async (step, ...rest) => keep(`${step}-${source.name}`, await reading.write(...rest));
  const messages = (findings) => findings.map(({ message }) => message);

  yield* messages(checkExtraction(reading.document, reading.visibleText()).filter(blocks));
  yield* mendDocument(reading.document).mends.map(({ unit }) => `sound text was mended in ${unit}`);
  const same = { ...source, bytes: await reading.write(own), encoding: 'utf-8' };
  if (contentOf(same) !== contentOf(source)) yield 'the round trip changed bytes';

  const plain = await write('plain', texts, { language: 'es' });
  const back = (await codec.read(plain)).document.units;
  if (back.length !== units.length) yield `${units.length} units read back as ${back.length}`;
  else
    yield* back
      .filter((unit, at) => seenText(unit.text, unit) !== seenText(texts[at], units[at]))
      .map(({ id }) => `${id} reads back changed`);
  yield* messages(await codec.validate(plain, source, { language: 'es' }));
  const expected = cases.find(({ file }) => file === source.name);
  const content = contentOf(plain);
  for (const phrase of expected?.translate ?? [])
    if (content.toLowerCase().includes(phrase)) yield `left: ${phrase}`;
  for (const phrase of expected?.keep ?? []) if (!content.includes(phrase)) yield `lost: ${phrase}`;

  const options = { language: 'es', bilingual: true };
  const bilingual = await write('bilingual', texts, options);
  yield* messages(await codec.validate(bilingual, source, options));
  for (const wanted of [own, texts])
    yield* (await absentTexts(bilingual, wanted)).map((at) => `bilingual lacks ${units[at].id}`);

  const structure = await codec.toStructure(source);
  const inBody = units.filter(({ kind }) => kind !== 'attribute' && kind !== 'caption');
  const letters = lettersIn(inBody.map(({ text }) => text).join(''));
  for (const format of formats.filter(({ id }) => ['docx', 'md', 'txt'].includes(id))) {
    const target = await format.load();
    const converted = keep(`from-${source.name}.${format.id}`, await target.fromStructure(structure));
    const held = lettersIn((await target.read(converted)).visibleText());
    if (held < letters) yield `as ${format.id} it has ${held} of ${letters} letters`;
  }
}

if (flags.keep) mkdirSync(flags.keep, { recursive: true });
console.log('file\tunits\tplaceholders\tchapters\tlanguage\tread ms');
const paths = readdirSync(books, { recursive: true }).filter((path) => /.\/.*\.(docx|txt|md)$/.test(path));
for (const path of paths.sort()) {
  const source = { name: basename(path), bytes: readFileSync(join(books, path)) };
  const codec = await detectFormat(source).load();
  const before = process.cpuUsage();
  const reading = await codec.read(source);
  const took = Math.round(process.cpuUsage(before).user / 1000);
  const { units, sections, language = '-' } = reading.document;
  const placeholders = units
    .flatMap(({ text }) => parseInline(text))
    .filter(({ type }) => /open|lone/.test(type));
  console.log([source.name, units.length, placeholders.length, sections.length, language, took].join('\t'));
  for await (const fault of faultsOf(source, codec, reading)) {
    console.log(`  FAULT ${fault}`);
    process.exitCode = 1;
  }
}
