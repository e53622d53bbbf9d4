import { through } from '../../tests/support/workspace.js';
import { measure } from '../harness.js';
import { inputOf } from './inputs.js';
import { emptyProcess, sizeRow, SIZES } from './table.js';

/** In an order in which each can run. */
const commandsOn = (job, stem) => [
  '--help',
  'completion bash',
  `inspect ${stem}.srt`,
  `convert ${stem}.srt --format vtt`,
  `check ${stem}.srt ${stem}.nl.srt`,
  'jobs',
  ...['status', 'resume', 'report', 'validate', 'history', 'replay'].map((command) => `${command} ${job}`),
  `evaluate ${job} --reference ${stem}.nl.srt`,
  `export ${job}`,
  `import ${job} ${stem}.nl.xlf`,
  `review ${job} --all --json`,
  `approve ${job}`,
  ...['glossary', 'memory', 'profile'].map((command) => `${command} list --project ${job}`),
  'keys list',
  'spending',
  'steps',
  'doctor',
  'migrate',
  `backup backup-${job}`,
  'prune --days 0',
  `delete ${job}`,
];

/** Each command as a whole process, on a job of each size in turn. The floor is an empty process. */
export async function commandRows(user, simulator) {
  const table = new Map();
  for (const size of SIZES) {
    const { name, bytes, project } = await inputOf('srt', size);
    const flags = [
      '--to',
      'nl',
      ...through(simulator, 'standard'),
      '--project',
      project,
      '--job-id',
      project,
    ];
    await measure(user, ['translate', user.write(name, bytes), ...flags]);
    const floor = await emptyProcess();
    for (const words of commandsOn(project, name.replace('.srt', '')).map((command) => command.split(' '))) {
      const { took } = await measure(user, words);
      table.set(words[0], [...(table.get(words[0]) ?? []), { took, floor }]);
    }
  }
  for (const [command, results] of table) sizeRow(`dragoman ${command}`, results);
}
