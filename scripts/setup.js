import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, TOOLS } from './programs.js';
import { attempt, npm, ROOT } from './run.js';

/** Each Debian package, with a program or file that shows that it is there. */
export const FOR_THE_DEMO = {
  apertium: 'apertium',
  'apertium-eng-spa': '/usr/share/apertium/modes/eng-spa.mode',
  transfuse: 'tf-extract',
};
export const FOR_TESTS = {
  ...FOR_THE_DEMO,
  ffmpeg: 'ffmpeg',
  epubcheck: '/usr/share/java/epubcheck.jar',
  'default-jre-headless': 'java',
  'tesseract-ocr': 'tesseract',
  pocketsphinx: 'pocketsphinx_continuous',
  'pocketsphinx-en-us': '/usr/share/pocketsphinx/model/en-us',
  'espeak-ng': 'espeak-ng',
  'fonts-dejavu-core': '/usr/share/fonts/truetype/dejavu',
  curl: 'curl',
  git: 'git',
  openssl: 'openssl',
  jekyll: 'jekyll',
  chromium: 'chromium',
};
const SERVERS = { 'nats-server': 'nats-server', postgresql: 'initdb' };

const quietly = (program, args) => attempt(program, args, { stdio: 'ignore', timeout: 20_000 });
export const dockerAnswers = () => quietly('docker', ['info']);

function leaveToUser(what, line) {
  console.error(`${what} could not be installed from here. To install, run:\n  ${line}`);
  if (process.env.CI) process.exit(1);
  return false;
}

/** Returns whether all are there afterwards. */
export function installPackages(packages) {
  const missing = Object.keys(packages).filter((name) => !findProgram(packages[name]));
  if (missing.length === 0) return true;
  const install = ['install', '-y', '--no-install-recommends', ...missing];
  const asRoot =
    process.getuid?.() === 0 ? ['env'] : quietly('sudo', ['-n', 'true']) && ['sudo', '-n', 'env'];
  if (asRoot && findProgram('apt-get')) {
    console.error(`Installing Debian packages: ${missing.join(' ')}`);
    const apt = (args) =>
      attempt(asRoot[0], [...asRoot.slice(1), 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args]);
    apt(['update']);
    if (apt(install)) return true;
  }
  return leaveToUser(missing.join(', '), `sudo apt-get update && sudo apt-get ${install.join(' ')}`);
}

/** NATS, PostgreSQL and MinIO, unless Docker can supply them. */
export function installServers() {
  if (dockerAnswers()) return;
  installPackages(SERVERS);
  if (findProgram('minio')) return;
  const create = ['create', '-y', '-q', '-p', TOOLS, '-c', 'conda-forge', 'minio-server'];
  if (findProgram('micromamba')) {
    console.error(`Installing MinIO from conda-forge into ${TOOLS}`);
    if (attempt('micromamba', create)) return;
  }
  leaveToUser('MinIO (which needs Docker or micromamba)', `micromamba ${create.join(' ')}`);
}

/** Installs the npm packages if the lock file has changed since they were, and builds. */
export function installAndBuild() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Dragoman needs Node 20.19 or later, and this is ${process.version}.`);
    process.exit(1);
  }
  const stamp = join(ROOT, 'node_modules/.dragoman-installed');
  const wanted = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return npm('run', '-s', 'build');
  console.error('Installing the npm packages, and building');
  npm('ci', '--include=dev', '--loglevel=error');
  writeFileSync(stamp, wanted);
}
