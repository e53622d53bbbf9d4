import { BadInput, codeOf } from '#contracts/errors';
import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { access, readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';

const LARGEST_DOCUMENT = 2 ** 31 - 1;

/** Returns the size of a file that can be read, or says why it cannot. */
export async function checkReadable(path: string): Promise<number> {
  const found = await access(path, constants.R_OK)
    .then(() => stat(path))
    .catch((error: unknown) => {
      const missing = ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');
      throw new BadInput(
        missing
          ? `There is no file ${path}; check the path.`
          : `${path} cannot be read (${codeOf(error)}); check its permissions.`,
      );
    });
  if (!found.isFile()) throw new BadInput(`${path} is not a file; name the file itself.`);
  if (found.size === 0) throw new BadInput(`${path} is empty; check that it was saved in full.`);
  return found.size;
}

export async function sourceAt(path: string, encoding?: string) {
  if ((await checkReadable(path)) > LARGEST_DOCUMENT)
    throw new BadInput(`${path} is over the limit of 2 GiB; split it.`);
  return { name: basename(path), bytes: await readFile(path), encoding };
}

/** Undefined if there is no such file. */
export async function hashOfFile(path: string): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
    return hash.digest('hex');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw new BadInput(
      `${path} is in the way and cannot be read (${codeOf(error)}); move it, or choose another --out.`,
    );
  }
}
