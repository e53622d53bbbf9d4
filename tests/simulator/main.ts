import { Command, InvalidArgumentError } from 'commander';
import { resolve } from 'node:path';
import { FAULT_NAMES } from './faults.js';
import { startSimulator } from './simulator.js';

function split(text) {
  const [name, ...rest] = text.split('=');
  if (!FAULT_NAMES.includes(name)) throw new InvalidArgumentError(`Faults are: ${FAULT_NAMES.join(', ')}.`);
  return [name, rest.join('=')];
}

const chances = (text) =>
  Object.fromEntries(
    text
      .split(',')
      .map(split)
      .map(([name, chance]) => [name, Number(chance || 0.1)]),
  );

const options = new Command('npm run -s simulator --')
  .description(
    'An OpenAI-compatible server on loopback that answers the prompts that Dragoman sends. GET /stats counts its calls.',
  )
  .option('--port <port>', 'default: any free one', Number)
  .option('--pairs <files...>', 'SOURCE TARGET: two files with the same units, to look translations up in')
  .option('--no-apertium', 'invent text even for pairs that Apertium has')
  .option('--latency <ms>', 'fixed delay of each reply', Number)
  .option('--per-token <ms>', 'further delay for each output token', Number)
  .option('--max-in-flight <n>', 'answer 429 above this many calls at once', Number)
  .option('--serial', 'serve one call at a time and queue the rest, as Ollama does')
  .option('--context <tokens>', 'silently cut longer prompts, as Ollama does', Number)
  .option('--key <key>', 'answer 401 to any other key')
  .option('--faults <name=chance,...>', `for each call: ${FAULT_NAMES.join(', ')}`, chances)
  .option('--always <fault=text>', 'a fault that hits every line that holds the text, every time', split)
  .option('--mistranslate <share>', 'of first tries: a fault that only its auditor reports', Number)
  .option('--audit-faults <share>', 'of sound lines that its auditor faults on a first look', Number)
  .option('--drift-name <name>', 'comes out three ways without a glossary entry, or with the fault disobey')
  .option('--flip-name <name>', "a woman's, whose gender flips likewise")
  .option('--bad-polish', 'the polisher spoils what it touches')
  .option('--no-search', 'the researcher cites nothing')
  .option('--invent-post', 'the post cites a page that is not in its dossier')
  .option('--seed <n>', 'of the faults', Number)
  .parse()
  .opts();

const { url } = await startSimulator({
  ...options,
  noSearch: !options.search,
  // npm runs scripts in the project's folder, not the caller's.
  pairs: options.pairs?.map((path) => resolve(process.env.INIT_CWD ?? '.', path)),
  always: options.always && { fault: options.always[0], text: options.always[1] },
});
console.log(`The simulator is at ${url}`);
