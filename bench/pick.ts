// Mean human score of the candidate choice on WMT24.   tsx bench/pick.ts DATA
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { pickRow } from '#quality/choice/index';

const FLOOR = 91.6;
const FOLDS = 5;

const data = process.argv[2];
if (!data) throw new Error('Usage: tsx bench/pick.ts DATA');
const rows = gunzipSync(readFileSync(join(data, 'quality/select.jsonl.gz')))
  .toString()
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const documents = [...new Set(rows.map(({ doc }) => doc))].sort();
const foldOf = (row) => documents.indexOf(row.doc) % FOLDS;

/** Each system's mean human score in the row's language pair, on the documents outside the row's fold. */
function recordsFor(row) {
  const seen = rows.filter((other) => other.to === row.to && foldOf(other) !== foldOf(row));
  const rated = seen.flatMap(({ candidates }) => candidates);
  const record = (name) => mean(rated.filter(({ system }) => system === name).map(({ score }) => score));
  return Object.fromEntries(row.candidates.map(({ system }) => [system, record(system)]));
}

function scoreOfPick(row, weights) {
  const candidates = row.candidates.map(({ system, text }) => ({ system, text }));
  const picked = pickRow({ id: row.id, candidates }, weights);
  return row.candidates.find(({ system }) => system === picked.system).score;
}

console.log(`random\t${mean(rows.map((row) => mean(row.candidates.map(({ score }) => score)))).toFixed(2)}`);
for (const [name, weightsFor] of Object.entries({
  'no weights': () => ({}),
  'cross-validated': recordsFor,
})) {
  const score = mean(rows.map((row) => scoreOfPick(row, weightsFor(row))));
  console.log(`${name}\t${score.toFixed(2)}\tfloor ${FLOOR}`);
  if (score < FLOOR) process.exitCode = 1;
}
