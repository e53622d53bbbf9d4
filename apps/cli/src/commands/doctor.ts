import { messageOf, type Settings } from '#contracts';
import { dialects, PRICES_AS_OF } from '#providers';
import { apertiumModes } from '#providers/apertium';
import { speechEngines } from '#providers/speech/index';
import { isEmbedded, openBus, openDatabase, openStore } from '#runtime/infrastructure';
import { dataFolder } from '#runtime/load-settings';
import { execa } from 'execa';
import { mkdir, statfs } from 'node:fs/promises';
import type { Action, Context } from '../context.js';
import { EXIT } from '../exit.js';
import { table } from '../terminal.js';

/** `absent`: optional, and not there. */
interface Check {
  name: string;
  result: 'ok' | 'absent' | 'failed';
  detail: string;
}

const LEAST_FREE_BYTES = 200e6;

async function attempt(name: string, check: () => Promise<string>): Promise<Check> {
  return check().then(
    (detail) => ({ name, result: 'ok', detail }),
    (error) => ({ name, result: 'failed', detail: messageOf(error) }),
  );
}

async function checkFolder(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize < LEAST_FREE_BYTES) throw new Error(`${folder} has under 200 MB free; free some space.`);
  return `${folder}, ${((bavail * bsize) / 1e9).toFixed(1)} GB free`;
}

function withoutSecrets(address: string): string {
  const { protocol, host, pathname, username } = new URL(address);
  return `${protocol}//${username && '***@'}${host}${pathname}`;
}

function checkServers(context: Context): Promise<Check>[] {
  const { settings } = context;
  const throughGateway = (detail: string) => () =>
    context
      .session()
      .call((client) => client.ready())
      .then(() => detail);
  const server = context.option('server');
  if (server) return [attempt('server', throughGateway(server))];
  if (isEmbedded(settings)) {
    return Object.entries({ database: 'PGlite, embedded', bus: 'in process', store: 'the data folder' }).map(
      ([name, detail]) => attempt(name, throughGateway(detail)),
    );
  }
  const reached = (name: string) => () => withoutSecrets(settings[name]!);
  return [
    attempt('database', () =>
      openDatabase(settings)
        .then(({ pool }) => pool.close())
        .then(reached('DRAGOMAN_DATABASE_URL')),
    ),
    attempt('bus', () =>
      openBus(settings)
        .then((bus) => bus.close())
        .then(reached('DRAGOMAN_NATS_URL')),
    ),
    attempt('store', () => openStore(settings).then(reached('DRAGOMAN_S3_URL'))),
  ];
}

async function checkApertium(): Promise<Check> {
  const modes = await apertiumModes();
  if (modes?.length) return { name: 'apertium', result: 'ok', detail: modes.join(', ') };
  return {
    name: 'apertium',
    result: 'absent',
    detail: 'to work offline: sudo apt-get install apertium apertium-eng-spa',
  };
}

/** Each with the flag that makes it answer, its Debian package, and what it is for. */
const PROGRAMS: Record<string, [flag: string, from: string, use: string]> = {
  ffmpeg: ['-version', 'ffmpeg', 'recordings and narration'],
  pocketsphinx_continuous: ['-version', 'pocketsphinx pocketsphinx-en-us', 'offline speech'],
  'espeak-ng': ['--version', 'espeak-ng', 'an offline voice'],
  tesseract: ['--version', 'tesseract-ocr', 'scanned PDFs'],
  git: ['--version', 'git', 'releasing a post'],
};

async function checkProgram([name, [flag, from, use]]: [string, (typeof PROGRAMS)[string]]): Promise<Check> {
  const { exitCode } = await execa(name, [flag], { reject: false, stdio: 'ignore' });
  return exitCode === undefined
    ? { name, result: 'absent', detail: `for ${use}: sudo apt-get install ${from}` }
    : { name, result: 'ok', detail: `for ${use}` };
}

function checkKeys(settings: Settings): Check[] {
  const names = [
    ...dialects.flatMap(({ keyName, local }) => (local ? [] : (keyName ?? []))),
    ...speechEngines.flatMap(({ variables }) => variables.key ?? []),
  ];
  return [...new Set(names)].map((name) => {
    return settings[name]
      ? { name, result: 'ok', detail: 'set (********)' }
      : { name, result: 'absent', detail: 'not set' };
  });
}

export const doctor: Action = async (context) => {
  const checks = [
    { name: 'node', result: 'ok', detail: process.version },
    await attempt('data folder', () => checkFolder(dataFolder(context.settings))),
    ...(await Promise.all([
      ...checkServers(context),
      checkApertium(),
      ...Object.entries(PROGRAMS).map(checkProgram),
    ])),
    ...checkKeys(context.settings),
    { name: 'prices', result: 'ok', detail: `as of ${PRICES_AS_OF}` },
  ];
  const ok = checks.every(({ result }) => result !== 'failed');
  context.result({ ok, checks }, () =>
    table(checks.map(({ name, result, detail }) => [name, result, detail])),
  );
  return ok ? EXIT.done : EXIT.failed;
};
