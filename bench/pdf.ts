/** Usage: npx tsx bench/pdf.ts DATA. Reads each PDF in DATA/books/pdf, or else in DATA itself. */
import { BadInput, plainText } from '#contracts';
import { readSource } from '#formats';
import { checkExtraction } from '#quality/document/extraction';
import { execa } from 'execa';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const wordsOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{L}{3,}/gu) ?? [];

/** The percentage of the words of `wanted` that `held` has, counting repeats. */
function coverage(wanted: string, held: string): string {
  const counts = new Map<string, number>();
  for (const word of wordsOf(held)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const words = wordsOf(wanted);
  const found = words.filter((word) => {
    const left = counts.get(word) ?? 0;
    counts.set(word, left - 1);
    return left > 0;
  });
  return words.length > 0 ? `${((100 * found.length) / words.length).toFixed(2)}%` : '-';
}

async function measure(path: string, name: string) {
  const start = process.cpuUsage();
  const reading = await readSource({ name, bytes: readFileSync(path) });
  const { user, system } = process.cpuUsage(start);
  const { units, exclusions } = reading.document;
  const held = [
    ...units.map(({ text, shown }) => plainText(text, shown)),
    ...exclusions.map(({ text }) => text),
  ];
  // Poppler is a second opinion on what the file holds, where it is installed.
  const poppler = await execa('pdftotext', [path, '-'], { reject: false });
  const findings = checkExtraction(reading.document, reading.visibleText());
  return {
    units: units.length,
    exclusions: exclusions.length,
    'of own text layer': coverage(reading.visibleText(), held.join('\n')),
    'of pdftotext': coverage(poppler.stdout ?? '', held.join('\n')),
    gate: findings.map(({ message }) => message).join(' ') || 'passes',
    'CPU s': Number(((user + system) / 1e6).toFixed(1)),
  };
}

const [data] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder, as in: npx tsx bench/pdf.ts DATA');
const folder = [join(data, 'books', 'pdf'), data].find(existsSync) ?? data;
const results: Record<string, unknown> = {};
for (const name of readdirSync(folder).filter((each) => /\.pdf$/i.test(each))) {
  try {
    results[name] = await measure(join(folder, name), name);
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    console.log(`Refused: ${error.message}`);
  }
}
console.table(results);
