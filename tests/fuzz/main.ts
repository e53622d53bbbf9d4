/** npm run fuzz -- [TARGET...] [--mutations N] [--runs N] [--seed N] [--keep FOLDER] */
import { fork } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PIECES } from './mutations.js';

const MEMORY_MB = 512;
const CPU_MS = 10_000;
/** By the clock, which runs on while a busy machine does other work. */
const HANG_MS = 60_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    mutations: { type: 'string', default: '300' },
    runs: { type: 'string', default: `${PIECES.length}` },
    seed: { type: 'string', default: '0' },
    keep: { type: 'string', default: join(tmpdir(), 'dragoman-fuzz') },
  },
});

let child;

/** The child's next outcome, with the input that it announced. A child that dies or hangs is a fault. */
function outcomeOf() {
  return new Promise((resolve) => {
    let input;
    const settle = (outcome) => {
      clearTimeout(timer);
      child.removeAllListeners();
      resolve({ ...outcome, input });
    };
    const timer = setTimeout(() => child.kill('SIGKILL'), HANG_MS);
    child.on('message', (message) => (message.input ? (input = message.input) : settle(message.outcome)));
    child.on('exit', () =>
      settle({
        fault: child.killed ? 'It ran out of time.' : 'It ran out of memory or crashed.',
        died: true,
      }),
    );
  });
}

async function start() {
  const execArgv = [...process.execArgv, `--max-old-space-size=${MEMORY_MB}`];
  child = fork(new URL('trial.ts', import.meta.url), { execArgv, serialization: 'advanced' });
  const { ids } = await outcomeOf();
  if (!ids) throw new Error('The fuzzer did not start.');
  return ids;
}

function keep(label, { name, bytes }) {
  const path = join(values.keep, `${label}-${name}`);
  mkdirSync(values.keep, { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

async function fuzz(id) {
  const counts = { inputs: 0, refused: 0, faults: 0 };
  for (const [kind, count] of [
    ['mutation', values.mutations],
    ['growth', values.runs],
  ])
    for (let seed = +values.seed; seed < +values.seed + +count; seed++) {
      child.send({ id, kind, seed });
      const { refused, died, input, ms, fault = ms > CPU_MS && `It took ${ms} ms.` } = await outcomeOf();
      if (input) counts.inputs++;
      if (refused) counts.refused++;
      if (died) await start();
      if (!fault) continue;
      counts.faults++;
      process.exitCode = 1;
      console.log(
        `  ${input ? keep(`${kind}-${seed}`, input) : `${kind} ${seed}`}: ${fault.split('\n')[0].slice(0, 240)}`,
      );
    }
  console.log(`${id}: ${counts.inputs} inputs, ${counts.refused} refused, ${counts.faults} faults`);
}

const ids = await start();
const unknown = positionals.find((id) => !ids.includes(id));
if (unknown) {
  console.error(`There is no target "${unknown}"; choose among ${ids.join(', ')}.`);
  process.exitCode = 2;
} else for (const id of positionals.length > 0 ? positionals : ids) await fuzz(id);
child.kill();
