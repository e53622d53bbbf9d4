// False alarms, recall and speed of the gates. Usage: tsx bench/gates.ts DATA [--fit]
import { checkRow } from '#quality';
import { deviation } from '#quality/alignment/length-fit';
import { sizeOf } from '#quality/languages/lengths';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

interface LabelledRow {
  id: string;
  from: string;
  to: string;
  source: string;
  target: string;
  label: 'good' | 'bad';
  kind: string;
  origin: string;
}

const RECALL_FLOORS = {
  empty: 99,
  untranslated: 99,
  'wrong-language': 95,
  chatter: 90,
  repetition: 90,
  truncated: 90,
  'number-changed': 85,
  misaligned: 60,
  'dropped-sentence': 50,
  human: 40,
};

/** Alternate blocks of 100 corpus lines, so that a text and its damaged copies fall in one half in every language. */
function isForFitting({ origin }: LabelledRow): boolean {
  return Math.floor(parseInt(origin.split(':')[1] ?? '') / 100) % 2 === 0;
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? NaN;
}

/** The table of measured lengths, from the professional translations between English and each language. */
function printLengths(rows: LabelledRow[]): void {
  const sizes = rows
    .filter(({ kind, from, to }) => kind === 'reference' && (from === 'en' || to === 'en'))
    .map(({ from, to, source, target }) =>
      from === 'en'
        ? { language: to, english: sizeOf(source), other: sizeOf(target) }
        : { language: from, english: sizeOf(target), other: sizeOf(source) },
    )
    .filter(({ english }) => english > 50);
  for (const language of [...new Set(sizes.map((size) => size.language))].sort()) {
    const own = sizes.filter((size) => size.language === language);
    const ratio = quantile(
      own.map(({ english, other }) => other / english),
      0.5,
    );
    const errors = own.map(({ english, other }) =>
      Math.abs(deviation(english, other, { centre: Math.log(ratio), spread: 1 })),
    );
    // Nine in ten normal errors lie within 1.645 standard deviations.
    console.log(`${language}: [${ratio.toFixed(2)}, ${(quantile(errors, 0.9) / 1.645).toFixed(3)}],`);
  }
}

async function printFigures(rows: LabelledRow[]): Promise<void> {
  const blocked = new Set<string>();
  for (const row of rows) if ((await checkRow(row)).blocked) blocked.add(row.id);

  const percent = (group: LabelledRow[]) =>
    (100 * group.filter(({ id }) => blocked.has(id)).length) / group.length;
  const halves = [rows.filter(isForFitting), rows.filter((row) => !isForFitting(row)), rows];
  const print = (
    name: string,
    bar: string,
    met: (figure: number) => boolean,
    measure: (half: LabelledRow[]) => number,
  ) => {
    const figures = halves.map(measure);
    if (!figures.slice(1).every(met)) process.exitCode = 1;
    console.log(name.padEnd(28), ...figures.map((figure) => figure.toFixed(2).padStart(8)), ` ${bar}`);
  };
  const good = (half: LabelledRow[]) => half.filter(({ label }) => label === 'good');
  const pairOf = ({ from, to }: LabelledRow) => `${from}-${to}`;
  const pairs = [...new Set(rows.map(pairOf))];

  console.log('%'.padEnd(28), ...['fitted', 'held out', 'all'].map((name) => name.padStart(8)));
  print(
    'false alarms',
    'at most 1.5',
    (figure) => figure <= 1.5,
    (half) => percent(good(half)),
  );
  print(
    'false alarms, worst pair',
    'at most 4',
    (figure) => figure <= 4,
    (half) =>
      Math.max(...pairs.map((pair) => percent(good(half).filter((row) => pairOf(row) === pair)) || 0)),
  );
  for (const [kind, floor] of Object.entries(RECALL_FLOORS)) {
    print(
      `recall, ${kind}`,
      `at least ${floor}`,
      (figure) => figure >= floor,
      (half) => percent(half.filter((row) => row.kind === kind)),
    );
  }
}

const [data, option] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder: tsx bench/gates.ts DATA');
const lines = gunzipSync(readFileSync(join(data, 'quality', 'gates.jsonl.gz')))
  .toString()
  .trim()
  .split('\n');
const rows = lines.map((line) => JSON.parse(line) as LabelledRow);
if (option === '--fit') printLengths(rows.filter(isForFitting));
else await printFigures(rows);
