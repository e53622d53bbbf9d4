import { join } from 'node:path';
import { ROOT, run } from './run.js';
import { FOR_THE_DEMO, installAndBuild, installPackages } from './setup.js';

installAndBuild();
if (!installPackages(FOR_THE_DEMO)) process.exit(1);

// A data folder of its own, so that the demo leaves nothing outside the project.
const env = { ...process.env, DRAGOMAN_HOME: join(ROOT, 'demo/data') };
const command = [
  'translate',
  'samples/lighthouse.en.srt',
  '--to',
  'es',
  '--engine',
  'apertium',
  '--out',
  'demo',
];
console.error(`\n$ dragoman ${command.join(' ')}`);
run(process.execPath, ['dist/dragoman.js', ...command], { env });
console.error(
  'Apertium needs no key and translates word by word. A language model does far better: see the README.',
);
