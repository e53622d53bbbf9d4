import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withScratchFolder } from '../files.js';
import { ProviderError } from '../provider-error.js';
import type { Connection } from '../remote/connection.js';
import { runEngine } from '../speech/program.js';

/** Both local engines take `[[` to open phoneme codes, and eSpeak NG takes a control character to open a command. */
function asWords(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/\[(?=\[)/g, '[ ');
}

/** Runs a program that reads a text file and writes a WAV file. */
export function speakWithProgram(
  connection: Connection,
  text: string,
  { args, install }: { args: (input: string, output: string) => string[]; install: string },
  signal: AbortSignal,
): Promise<Uint8Array> {
  return withScratchFolder(async (folder) => {
    const [input, output] = [join(folder, 'text.txt'), join(folder, 'speech.wav')];
    await writeFile(input, `${asWords(text)}\n`);
    await runEngine(connection, args(input, output), install, signal);
    if (existsSync(output)) return readFile(output);
    throw new ProviderError('rejected', `${connection.name} wrote no audio; ${install}.`);
  });
}
