import { loadSettings } from '#runtime/load-settings';
import { runContracts } from './contract.js';
import { engineContracts } from './engines.js';
import { targetContracts } from './targets.js';

const words = process.argv.slice(2);
const named = [...engineContracts, ...targetContracts].filter(
  ({ name }) => words.length === 0 || words.some((word) => name.split(' ').includes(word)),
);
if (named.length === 0)
  console.error('No contract has that name; give a kind such as chat, or a service such as deepgram.');
if (!(await runContracts(named, await loadSettings(), console.log)) || named.length === 0)
  process.exitCode = 1;
