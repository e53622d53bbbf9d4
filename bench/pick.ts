import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { workspace } from '../tests/support/workspace.js';
import { row } from './harness.js';

const GOAL = 91.6;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each system's mean human score. */
function recordsIn(rows) {
  const rated = rows.flatMap(({ candidates }) => candidates);
  const record = (name) => mean(rated.filter(({ system }) => system === name).map(({ score }) => score));
  return Object.fromEntries(rows[0].candidates.map(({ system }) => [system, record(system)]));
}

/** The mean human score of what `pick --rows` chooses on WMT24. */
export async function pick(data) {
  const rows = gunzipSync(readFileSync(join(data, 'quality/select.jsonl.gz')))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const user = workspace();
  async function scoresOfPicks(some, weights) {
    const blind = some.map((each) =>
      JSON.stringify(each, (key, value) => (key === 'score' ? undefined : value)),
    );
    const { stdout } = await user.run([
      'pick',
      '--rows',
      user.write('rows.jsonl', blind.join('\n')),
      '--weights',
      user.write('weights.json', JSON.stringify(weights)),
    ]);
    const picks = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).system);
    return some.map(({ candidates }, i) => candidates.find(({ system }) => system === picks[i]).score);
  }
  const report = (name, scores) => row(name, mean(scores).toFixed(2), `goal ${GOAL}`, mean(scores) >= GOAL);

  report('pick, no weights', await scoresOfPicks(rows, {}));
  const documents = [...new Set(rows.map(({ doc }) => doc))].sort();
  for (const folds of [3, 5]) {
    const scores = [];
    for (const language of new Set(rows.map(({ to }) => to))) {
      const pair = rows.filter(({ to }) => to === language);
      for (let fold = 0; fold < folds; fold++) {
        const isHeldOut = ({ doc }) => documents.indexOf(doc) % folds === fold;
        scores.push(
          ...(await scoresOfPicks(
            pair.filter(isHeldOut),
            recordsIn(pair.filter((each) => !isHeldOut(each))),
          )),
        );
      }
    }
    report(`pick, weights from ${folds} folds`, scores);
  }
  await user.remove();
}
