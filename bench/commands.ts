import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { measure, row, seconds, withUsedFolder } from './harness.js';

async function median(user, words) {
  const times = [];
  for (let run = 0; run < 5; run++) times.push((await measure(user, words)).took);
  return times.sort((a, b) => a - b)[2];
}

/** Commands that call no model, as whole processes. */
export function commands(data) {
  return withUsedFolder(async (user) => {
    const help = await median(user, ['--help']);
    row('--help', seconds(help), 'goal 0.3 s', help < 0.3);
    const inspect = await median(user, ['inspect', join(data, 'subtitles/film/en.srt')]);
    row('inspect the film', seconds(inspect), 'goal 1 s', inspect < 1);
    const rows = gunzipSync(readFileSync(join(data, 'quality/gates.jsonl.gz')));
    const rate =
      rows.toString().trim().split('\n').length /
      (await median(user, ['check', '--rows', user.write('rows.jsonl', rows)]));
    row('check --rows, rows a second', Math.round(rate), 'goal 5000', rate >= 5000);
  });
}
