import { execa } from 'execa';
import { ProviderError } from '../provider-error.js';
import type { Connection } from '../remote/connection.js';

/** Runs a local engine and returns what it prints. */
export async function runEngine(
  { name, address }: Connection,
  args: string[],
  install: string,
  signal: AbortSignal,
): Promise<string> {
  const result = await execa(address, args, { cancelSignal: signal, stdin: 'ignore', reject: false });
  if (!result.failed) return result.stdout;
  if (result.code === 'ENOENT')
    throw new ProviderError('rejected', `${name} is not installed (no ${address}); ${install}.`);
  const said = result.stderr
    .trim()
    .split('\n')
    .findLast((line) => /error|fail/i.test(line));
  const cause = said?.slice(0, 200) ?? result.signal ?? result.code ?? `exit status ${result.exitCode}`;
  throw new ProviderError(
    result.isTerminated ? 'passing' : 'rejected',
    `${name} failed (${cause}); check its model.`,
  );
}
