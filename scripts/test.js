import { npm } from './run.js';
import { FOR_TESTS, installAndBuild, installPackages, installServers } from './setup.js';

installAndBuild();
installPackages(FOR_TESTS);
installServers();
for (const check of ['lint', 'typecheck']) {
  console.error(`Running ${check}`);
  npm('run', '-s', check);
}
npm('run', '-s', 'jest', '--', ...process.argv.slice(2));
