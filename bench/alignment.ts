// How often the gates flag every unit of a shift, and what they flag in unharmed text. Usage: tsx bench/alignment.ts DATA
import { blocks, type UnitKind } from '#contracts';
import { readSource } from '#formats';
import { loadChecker, type Pair } from '#quality';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { mergeAndSplit } from '../tests/quality/gates/shift.js';

const BATCH = 25;
const INCIDENTS = 500;

const [data = ''] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder: tsx bench/alignment.ts DATA');

async function cuesOf(path: string) {
  return (await readSource({ name: path, bytes: readFileSync(join(data, 'subtitles', path)) })).document
    .units;
}

/** The cues that two files start at the same time. */
async function subtitlePairs(folder: string, to: string): Promise<Pair[]> {
  const targets = new Map((await cuesOf(`${folder}/${to}.srt`)).map(({ start, text }) => [start, text]));
  return (await cuesOf(`${folder}/en.srt`)).flatMap(({ start, text }) => {
    const target = targets.get(start);
    return target ? [{ source: text, target, kind: 'cue' as UnitKind }] : [];
  });
}

function newsPairs(to: string): Pair[] {
  const lines = gunzipSync(readFileSync(join(data, 'quality', 'parallel', `en-${to}.jsonl.gz`)))
    .toString()
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line) as Pair);
}

async function measure(name: string, to: string, pairs: Pair[]): Promise<{ caught: number; alarms: number }> {
  const checker = await loadChecker({ from: 'en', to });
  const batches = Array.from({ length: Math.ceil(pairs.length / BATCH) }, (_, index) =>
    pairs.slice(index * BATCH, (index + 1) * BATCH),
  );
  const alarms = batches
    .flatMap((batch) => checker.check(batch))
    .filter((findings) => findings.some(blocks)).length;

  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const whole = batches.filter((batch) => batch.length === BATCH);
  let caught = 0;
  for (let incident = 0; incident < INCIDENTS; incident++) {
    const distance = 3 + below(6);
    const merge = below(BATCH - distance - 1);
    const findings = checker.check(
      mergeAndSplit(whole[below(whole.length)] ?? [], merge, merge + distance + 1),
    );
    if (
      findings
        .slice(merge, merge + distance + 2)
        .every((unit) => unit.some(({ code }) => code === 'misaligned'))
    )
      caught++;
  }
  const percent = (100 * caught) / INCIDENTS;
  console.log(
    `${name} en-${to}`.padEnd(24),
    `${percent.toFixed(1)}% of shifts caught whole; ${alarms} of ${pairs.length} unharmed units flagged`,
  );
  return { caught: percent, alarms };
}

const film = await measure('film', 'nl', await subtitlePairs('film', 'nl'));
if (film.caught < 90 || film.alarms > 10) process.exitCode = 1;
for (const to of ['de', 'es', 'fr', 'it', 'ru']) {
  const pairs = await subtitlePairs('real/tears-of-steel', to);
  if (pairs.length >= BATCH) await measure('tears-of-steel', to, pairs);
}
for (const to of ['de', 'es', 'ja', 'ru', 'zh']) await measure('news', to, newsPairs(to));
