// Word error rate and speed of the transcript merge on Earnings-21.   tsx bench/merge.ts DATA
// The scorer is tools/wer.mjs, beside the data folder.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { mergeRow } from '#quality/transcript/index';

const BEST_THREE = ['rev', 'speechmatics', 'microsoft'];
const BASELINES = [
  { engines: BEST_THREE, name: 'ROVER', rate: 10.2 },
  { engines: [...BEST_THREE, 'google', 'amazon'], name: 'ROVER', rate: 9.68 },
  { engines: ['microsoft', 'google', 'amazon'], name: 'ROVER', rate: 11.67 },
  { engines: ['rev', 'speechmatics'], name: 'the better alone', rate: 11.98 },
];
const HOUR_MS = 3_600_000;
const SECONDS_AN_HOUR = 2;

const data = process.argv[2];
if (!data) throw new Error('Usage: tsx bench/merge.ts DATA');
const { wer } = await import(pathToFileURL(resolve(data, '../tools/wer.mjs')).href);
const folder = join(data, 'quality/asr');
const recordings = readdirSync(folder).map((name) =>
  JSON.parse(gunzipSync(readFileSync(join(folder, name))).toString()),
);

const only = (recording, names) => ({
  ...recording,
  engines: Object.fromEntries(names.map((name) => [name, recording.engines[name]])),
});
const lengthOf = ({ engines }) => engines.rev.at(-1).end;

function endToEnd(parts) {
  const engines = Object.fromEntries(BEST_THREE.map((name) => [name, []]));
  let offset = 0;
  for (const part of parts) {
    const shifted = (word) =>
      word.start === undefined ? word : { ...word, start: word.start + offset, end: word.end + offset };
    for (const name of BEST_THREE) engines[name] = engines[name].concat(part.engines[name].map(shifted));
    offset += lengthOf(part);
  }
  return { id: 'joined', language: 'en', engines };
}

// Timed first, so that the first figure includes warming up.
for (const count of [1, 4, 8]) {
  const row = endToEnd(recordings.slice(0, count));
  const before = process.cpuUsage();
  mergeRow(row);
  const { user, system } = process.cpuUsage(before);
  const [seconds, hours] = [(user + system) / 1e6, lengthOf(row) / HOUR_MS];
  console.log(
    `${hours.toFixed(1)} h, three engines\t${seconds.toFixed(2)} s of CPU\tlimit ${(SECONDS_AN_HOUR * hours).toFixed(1)} s`,
  );
  if (seconds > SECONDS_AN_HOUR * hours) process.exitCode = 1;
}

for (const { engines, name, rate } of BASELINES) {
  const scores = recordings.map((recording) =>
    wer(recording.reference, mergeRow(only(recording, engines)).text),
  );
  const total = (key) => scores.reduce((sum, score) => sum + score[key], 0);
  const own = (100 * total('errors')) / total('words');
  console.log(
    `${engines.join(', ')}\tWER ${own.toFixed(2)}%\t${name} ${rate.toFixed(2)}%\t${(100 - (100 * own) / rate).toFixed(1)}% lower`,
  );
  if (own >= rate) process.exitCode = 1;
}
