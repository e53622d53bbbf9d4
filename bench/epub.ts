// Runs every EPUB and HTML file of the corpus through reading, writing and converting.
//   tsx bench/epub.ts DATA [--epubcheck] [--keep FOLDER]
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { BadInput, parseInline, printInline } from '#contracts';
import { detectFormat } from '#formats';
import { epub } from '#formats/epub/codec';
import { epubCheck } from '#providers/epubcheck';
import { absentTexts, seenText } from '#formats/proof';
import { isZip, openArchive } from '#formats/zip/index';
import { checkExtraction } from '#quality/document/extraction';

const { values: flags, positionals } = parseArgs({
  options: { epubcheck: { type: 'boolean' }, keep: { type: 'string' } },
  allowPositionals: true,
});
if (!positionals[0]) throw new Error('Usage: tsx bench/epub.ts DATA [--epubcheck] [--keep FOLDER]');
const books = join(positionals[0], 'books');
const cases = JSON.parse(readFileSync(join(books, 'cases/expected.json'), 'utf8'));

const ACCENTED = { a: 'á', e: 'é', i: 'í', o: 'ó', u: 'ú' };

/** Accents the vowels and reverses the order of the outermost placeholders. */
function pseudoTranslate(text) {
  const groups = [];
  let depth = 0;
  for (const part of parseInline(text)) {
    if (depth === 0) groups.unshift([]);
    const accented = part.text?.replace(/[aeiou]/g, (vowel) => ACCENTED[vowel]);
    groups[0].push(accented ? { ...part, text: accented } : part);
    depth += part.type === 'open' ? 1 : part.type === 'close' ? -1 : 0;
  }
  return `${printInline(groups.flat())}¡`;
}

function membersOf(source) {
  if (!isZip(source.bytes)) return [Buffer.from(source.bytes)];
  const archive = openArchive(source);
  return archive.names.toSorted().map((name) => Buffer.from(archive.read(name)));
}

async function timed(work) {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [result, Math.round((user + system) / 1000)];
}

async function run(source, expected) {
  const faults = [];
  const report = (step, findings) => faults.push(...findings.map(({ message }) => `${step}: ${message}`));
  const codec = await detectFormat(source).load();
  const [reading, readMs] = await timed(() => codec.read(source));
  const { units, sections } = reading.document;
  const blocking = ({ severity }) => severity !== 'warning';
  report('extraction', checkExtraction(reading.document, reading.visibleText()).filter(blocking));
  const write = async (texts, options) => ({
    ...source,
    bytes: await reading.write(texts, options),
    encoding: 'utf-8',
  });

  const same = await write(units.map(({ text }) => text));
  if (!Buffer.concat(membersOf(same)).equals(Buffer.concat(membersOf(source))))
    faults.push('round trip changed bytes');

  const texts = units.map(({ text }) => pseudoTranslate(text));
  const [plain, writeMs] = await timed(() => write(texts, { language: 'es' }));
  const back = (await codec.read(plain)).document.units;
  const differs = (unit, at) => !back[at] || seenText(back[at].text, back[at]) !== seenText(texts[at], unit);
  if (back.length !== units.length || units.some(differs))
    faults.push(`read-back differs: ${units.find(differs)?.id}`);
  const [findings, validateMs] = await timed(() => codec.validate(plain, source, { language: 'es' }));
  report('plain', findings);

  const content = membersOf(plain).join('\n');
  for (const phrase of expected?.translate ?? [])
    if (content.toLowerCase().includes(phrase)) faults.push(`left: ${phrase}`);
  for (const phrase of expected?.keep ?? []) if (!content.includes(phrase)) faults.push(`lost: ${phrase}`);

  const both = { language: 'ar', bilingual: true };
  const bilingual = await write(texts, both);
  report('bilingual', await codec.validate(bilingual, source, both));
  for (const wanted of [texts, units.map(({ text }) => text)])
    for (const at of await absentTexts(bilingual, wanted)) faults.push(`bilingual lacks ${units[at].id}`);

  const rebuilt = {
    name: `${source.name}.epub`,
    bytes: await epub.fromStructure(await codec.toStructure(source)),
  };
  report('rebuilt', await epub.validate(rebuilt, rebuilt, {}));

  for (const [step, output] of Object.entries({ plain, bilingual, rebuilt })) {
    if (flags.keep) writeFileSync(join(flags.keep, `${step}-${output.name}`), output.bytes);
    if (!flags.epubcheck || !isZip(output.bytes)) continue;
    report(step, (await epubCheck(output, source)) ?? [{ message: 'EPUBCheck is not installed' }]);
  }
  if (expected?.refusal) faults.push('was not refused');
  return { figures: [units.length, sections.length, readMs, writeMs, validateMs], faults };
}

if (flags.keep) mkdirSync(flags.keep, { recursive: true });
console.log('file\tunits\tchapters\tread ms\twrite ms\tvalidate ms');
for (const path of readdirSync(books, { recursive: true })
  .filter((each) => /\.(epub|html)$/.test(each))
  .sort()) {
  const name = basename(path);
  const expected = cases.find(({ file }) => file === name);
  const { figures, faults } = await run({ name, bytes: readFileSync(join(books, path)) }, expected).catch(
    (error) => {
      const rightly =
        error instanceof BadInput && expected?.refusal && error.message.includes(expected.refusal);
      return { figures: ['refused'], faults: rightly ? [] : [error.stack] };
    },
  );
  console.log([name, ...figures].join('\t'));
  for (const each of faults.slice(0, 10)) console.log(`  FAULT ${each}`);
  if (faults.length > 0) process.exitCode = 1;
}
