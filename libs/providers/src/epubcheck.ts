import { hard, warning, type Finding } from '#contracts';
import { execa } from 'execa';
import { existsSync, realpathSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { withScratchFolder } from './files.js';

/** A run is too short for the optimising compiler or a parallel collector to pay; its schemas need a deep stack. */
const JVM_FLAGS = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xms256m', '-Xss4m'];
const TIME_LIMIT = 600_000;

interface Book {
  bytes: Uint8Array;
}

interface Report {
  messages: {
    ID: string;
    severity: string;
    message: string;
    locations: { path: string }[];
  }[];
}

/** A description of each kind of error, by a key that does not change when text moves or is repeated. */
type Errors = Map<string, string>;

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** Debian puts the jar itself on the path, and other packagers a script that starts it. */
function findCommand(): [string, ...string[]] | undefined {
  const found = onPath('epubcheck') ?? onPath('epubcheck.jar');
  const program = found && realpathSync(found);
  if (!program?.endsWith('.jar')) return program ? [program] : undefined;
  const java = onPath('java') ?? onPath('java.exe');
  return java ? [java, ...JVM_FLAGS, '-jar', program] : undefined;
}

function errorsIn({ messages }: Report): Errors {
  const errors: Errors = new Map();
  for (const { ID, severity, message, locations } of messages) {
    if (severity !== 'ERROR' && severity !== 'FATAL') continue;
    // After the semicolon comes what was expected at that place.
    const [cause] = message.split(';');
    errors.set(`${ID} ${cause}`, `${ID} in ${locations[0]?.path ?? 'the book'}: ${cause}`);
  }
  return errors;
}

/** Undefined where the program gave no report. */
function check([program, ...flags]: [string, ...string[]], { bytes }: Book): Promise<Errors | undefined> {
  return withScratchFolder(async (cwd) => {
    await writeFile(join(cwd, 'book.epub'), bytes);
    const options = { cwd, reject: false, stdio: 'ignore', timeout: TIME_LIMIT } as const;
    await execa(program, [...flags, 'book.epub', '--quiet', '--error', '--json', 'report.json'], options);
    const report = join(cwd, 'report.json');
    return existsSync(report) ? errorsIn(JSON.parse(await readFile(report, 'utf8')) as Report) : undefined;
  });
}

/** The errors that EPUBCheck finds in a written book and not in its source. Undefined where it is not installed. */
export async function epubCheck(written: Book, original?: Book): Promise<Finding[] | undefined> {
  const command = findCommand();
  if (!command) return undefined;
  const errors = await check(command, written);
  const known = errors?.size && original ? await check(command, original) : new Map<string, string>();
  if (!errors || !known) {
    const message = 'EPUBCheck is installed but gave no report, so only the built-in checks were run.';
    return [warning('artifact', 'epubcheck-failed', message)];
  }
  return [...errors]
    .filter(([key]) => !known.has(key))
    .map(([, description]) => hard('artifact', 'epubcheck', `EPUBCheck reports ${description}`));
}
