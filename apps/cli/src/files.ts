import { LARGEST_DOCUMENT } from '#contracts/document';
import { BadInput, codeOf } from '#contracts/errors';
import { hashOfFile, writeAtomically } from '#runtime/atomic-file';
import { createHash } from 'node:crypto';
import { constants, openAsBlob } from 'node:fs';
import { access, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';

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

export async function uploadOf(path: string): Promise<{ name: string; content: Blob }> {
  await checkReadable(path);
  return { name: basename(path), content: await openAsBlob(path) };
}

/** Writes a file that is no job's output. One that is there and differs is replaced only with --force. */
export async function saveNew(path: string, bytes: Uint8Array, force: boolean): Promise<string> {
  const there = await hashIfThere(path);
  if (there && !force && there !== createHash('sha256').update(bytes).digest('hex')) {
    throw new BadInput(`${path} exists; move it, or replace it with --force.`);
  }
  await prepareFolder(dirname(path));
  await writeAtomically(path, (partial) => writeFile(partial, bytes));
  return resolve(path);
}

export async function prepareFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new BadInput(`Cannot write in ${folder} (${codeOf(error)}); choose another folder with --out.`);
  }
}

/** Undefined if there is no such file. */
export function hashIfThere(path: string): Promise<string | undefined> {
  return hashOfFile(path).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw new BadInput(
      `${path} is in the way and cannot be read (${codeOf(error)}); move it, or choose another --out.`,
    );
  });
}
