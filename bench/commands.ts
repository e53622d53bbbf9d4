import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { measure, median, row, seconds, withUsedFolder } from './harness.js';

async function usualTime(user, words) {
  const times = [];
  for (let run = 0; run < 5; run++) times.push((await measure(user, words)).took);
  return median(times);
}

/** What this process starts meanwhile has the one core too. */
async function onOneCore(work) {
  const taskset = (...words) =>
    execFileSync('taskset', ['-p', ...words, String(process.pid)], { encoding: 'utf8' });
  const cores = taskset().trim().split(' ').at(-1);
  const mask = BigInt(`0x${cores.replaceAll(',', '')}`);
  taskset((mask & -mask).toString(16));
  return work().finally(() => taskset(cores));
}

/** Commands that call no model, as whole processes. */
export function commands(data) {
  return withUsedFolder(async (user) => {
    const help = await usualTime(user, ['--help']);
    row('--help', seconds(help), 'goal 0.3 s', help < 0.3);
    const inspect = await usualTime(user, ['inspect', join(data, 'subtitles/film/en.srt')]);
    row('inspect the film', seconds(inspect), 'goal 1 s', inspect < 1);
    const rows = gunzipSync(readFileSync(join(data, 'quality/gates.jsonl.gz')))
      .toString()
      .trim()
      .split('\n');
    const check = (some) => usualTime(user, ['check', '--rows', user.write('rows.jsonl', some.join('\n'))]);
    const [one, all] = await onOneCore(async () => [await check(rows.slice(0, 1)), await check(rows)]);
    const rate = rows.length / (all - one);
    row(
      'check --rows, rows a second on one core',
      Math.round(rate),
      `${Math.round(rows.length / all)} with start-up; goal 5000`,
      rate >= 5000,
    );
  });
}
