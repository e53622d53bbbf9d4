import { BadInput, parseLanguage } from '#contracts';
import { dialects } from '#providers';
import { dataFolder, loadSettings } from '#runtime/load-settings';
import { confirm, input, password, select } from '@inquirer/prompts';
import { appendFile, mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { EXIT } from './exit.js';
import { checkReadable } from './files.js';
import { commandLine, say } from './terminal.js';

const onStderr = { output: process.stderr };

/** A path as a terminal types it when a file is dropped on it. */
function droppedPath(text: string): string {
  const unquoted = text.trim().replace(/^(['"])(.*)\1$/, '$2');
  const unescaped = process.platform === 'win32' ? unquoted : unquoted.replace(/\\(.)/g, '$1');
  return unescaped.replace(/^~(?=[\\/])/, homedir());
}

const accepting = (check: (text: string) => unknown) => async (text: string) => {
  try {
    await check(text);
    return true;
  } catch (error) {
    if (error instanceof BadInput) return error.message;
    throw error;
  }
};

async function askForEngine(home: string): Promise<string> {
  const keyed = dialects.filter(({ keyName, local }) => keyName && !local);
  const offline = { name: 'apertium (offline, no key, and a far poorer translation)', value: undefined };
  const choices = [...keyed.map((dialect) => ({ name: dialect.id, value: dialect })), offline];
  const dialect = await select({ message: 'With which engine?', choices }, onStderr);
  if (!dialect) return 'apertium';
  const validate = (text: string) => /^\s*[\w.~+/=:-]+\s*$/.test(text) || 'Paste the key alone.';
  const key = (await password({ message: `Your ${dialect.id} key:`, mask: true, validate }, onStderr)).trim();
  process.env[dialect.keyName!] = key;
  if (await confirm({ message: `Keep it in ${join(home, '.env')} for next time?` }, onStderr)) {
    await mkdir(home, { recursive: true, mode: 0o700 });
    await appendFile(join(home, '.env'), `\n${dialect.keyName}=${key}\n`, { mode: 0o600 });
  }
  return dialect.id;
}

async function ask(): Promise<string[]> {
  const settings = await loadSettings();
  const file = await input(
    {
      message: 'Which file? (type its path, or drop it here)',
      required: true,
      validate: accepting((text) => checkReadable(droppedPath(text))),
    },
    onStderr,
  );
  const to = await input(
    {
      message: 'Into which language?',
      default: settings.DRAGOMAN_TO,
      validate: accepting((text) => text.split(',').map(parseLanguage)),
    },
    onStderr,
  );
  const hasEngine =
    settings.DRAGOMAN_ENGINE ?? dialects.some(({ keyName, local }) => !local && keyName && settings[keyName]);
  const engine = hasEngine ? [] : ['--engine', await askForEngine(dataFolder(settings))];
  return ['translate', droppedPath(file), '--to', to.trim(), ...engine];
}

/** `dragoman` alone, in a terminal. Returns the words of the command that the answers amount to. */
export async function interview(): Promise<string[]> {
  const words = await ask().catch((error: Error) =>
    error.name === 'ExitPromptError' ? process.exit(EXIT.interrupted) : Promise.reject(error),
  );
  say(`Next time: ${commandLine(words)}`);
  return words;
}
