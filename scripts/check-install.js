// Installs the package elsewhere, as a user would, and uses it. Usage: npm run test:install [-- OTHER_NODE...]
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './run.js';

const NOBODY = 65_534;
const asUser = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
const scratch = mkdtempSync(join(tmpdir(), 'dragoman-install-'));
chmodSync(scratch, 0o755);

const PROGRAM = `import { translate } from 'dragoman';
const job = await translate('lighthouse.en.srt', { to: 'es', engine: 'apertium' });
const count: number = job.units.exported;
if (count !== 16) throw new Error(JSON.stringify(job));
`;

function ownedFolder(...names) {
  const folder = join(scratch, ...names);
  mkdirSync(folder, { recursive: true });
  if (asUser.uid) chownSync(folder, NOBODY, NOBODY);
  return folder;
}

async function check(node, from, spec) {
  const home = ownedFolder('home');
  const cwd = ownedFolder(`mis películas ${from} ${execFileSync(node, ['-v']).toString().trim()}`);
  const env = {
    ...process.env,
    HOME: home,
    DRAGOMAN_HOME: join(cwd, 'données'),
    PATH: dirname(node) + delimiter + process.env.PATH,
  };
  for (const name of Object.keys(env)) if (/^npm_/i.test(name)) delete env[name];
  const options = { cwd, env, ...asUser };
  const run = (program, ...words) =>
    execFileSync(program, words, { ...options, stdio: ['ignore', 'pipe', 'inherit'] }).toString();

  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  if (asUser.uid) chownSync(join(cwd, 'package.json'), NOBODY, NOBODY);
  run(
    'npm',
    'install',
    '--loglevel=error',
    '--no-audit',
    '--no-fund',
    spec,
    'typescript@6.0',
    '@types/node@20',
  );
  const installed = join(cwd, 'node_modules/dragoman');
  assert.ok(!existsSync(join(installed, 'tests')), 'the package holds no tests or simulator');
  const { packages } = JSON.parse(readFileSync(join(cwd, 'package-lock.json'), 'utf8'));
  const scripted = Object.keys(packages).filter(
    (name) => packages[name].hasInstallScript && name !== 'node_modules/dragoman',
  );
  assert.deepEqual(scripted, [], 'no dependency runs a script when it is installed');

  const dragoman = join(cwd, 'node_modules/.bin/dragoman');
  cpSync(join(installed, 'samples'), cwd, { recursive: true });
  writeFileSync(
    join(cwd, 'a story.md'),
    '# The Island\n\nThe last boat leaves at seven, and *nobody* is on it.\n',
  );
  run(dragoman, 'translate', 'lighthouse.en.srt', '--to', 'es', '--engine', 'apertium');
  assert.match(readFileSync(join(cwd, 'lighthouse.es.srt'), 'utf8'), /mi madre/);
  const [book] = JSON.parse(
    run(
      dragoman,
      'translate',
      'a story.md',
      '--to',
      'es',
      '--engine',
      'apertium',
      '--format',
      'docx',
      '--json',
    ),
  ).jobs;
  assert.deepEqual([book.status, book.units.exported], ['published', 2]);

  const server = spawn(dragoman, ['serve', '--port', '0'], {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
  const page = await fetch(url)
    .then((response) => response.text())
    .finally(() => server.kill());
  assert.match(page, /<script[^>]+src=/);
  await once(server, 'exit');

  writeFileSync(join(cwd, 'program.ts'), PROGRAM);
  run(
    join(cwd, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    '--types',
    'node',
    'program.ts',
  );
  run(node, 'program.js');
  console.log(`ok: from ${from}, on ${run(node, '-v').trim()}`);
}

try {
  const [{ filename }] = JSON.parse(
    execFileSync('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', scratch], { cwd: ROOT }),
  );
  const repository = ownedFolder('dragoman.git');
  execFileSync('git', ['clone', '-q', '--bare', '--no-hardlinks', ROOT, repository]);
  if (asUser.uid) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, repository]);
  for (const node of [process.execPath, ...process.argv.slice(2)]) {
    await check(node, 'the tarball', join(scratch, filename));
    await check(node, 'git', `git+${pathToFileURL(repository)}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
