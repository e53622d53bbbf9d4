import { program } from '../../apps/cli/src/program/index.js';
import { measure } from '../harness.js';
import { onFiles, publishedJob, troubledJob, unsized } from './command-walks.js';
import { confirm } from './confirm.js';
import { inputOf } from './inputs.js';
import { SPEECH_COMMANDS } from './media.js';
import { emptyProcess, gapRow, heading, sizeRow, SIZES } from './table.js';

/** Such as "status" and "glossary list". */
const namesUnder = ({ commands }) =>
  commands.flatMap((each) =>
    each.commands.length > 0 ? namesUnder(each).map((name) => `${each.name()} ${name}`) : each.name(),
  );

/**
 * `time` runs a command and gives it a row. Its name is the first words of the command, and then any
 * remark after a comma. With `gives`, it runs under --json and must print that.
 */
function callerOf(user, record) {
  async function time(name, words = [], { gives, ...options } = {}) {
    const all = [...name.split(',')[0].split(' '), ...words, ...(gives ? ['--json'] : [])];
    const { took, result } = await measure(user, all, options);
    if (gives) confirm(`dragoman ${name}`, result.json, gives);
    record(name, took);
    return result;
  }
  return { user, time, record };
}

/** Each command as a whole process, on jobs of each size in turn. The floor is an empty process. */
export async function commandRows(user, simulator) {
  heading('Commands');
  const table = new Map();
  async function column() {
    const floor = await emptyProcess();
    return callerOf(user, (name, took) => table.set(name, [...(table.get(name) ?? []), { took, floor }]));
  }
  for (const size of SIZES) {
    const cli = await column();
    await onFiles(cli, await inputOf('srt', size));
    await troubledJob(cli, simulator, await inputOf('srt', size));
    await publishedJob(cli, simulator, await inputOf('srt', size));
  }
  await unsized(await column());
  for (const [name, results] of table) sizeRow(`dragoman ${name}`, results);
  const timedNames = [...table.keys()].map((name) => name.split(/,| --/)[0]);
  gapRow('Commands', namesUnder(program), [...timedNames, ...Object.keys(SPEECH_COMMANDS)]);
}
