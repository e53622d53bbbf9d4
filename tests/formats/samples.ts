import { unzipSync } from 'fflate';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The files of tests/formats/samples/<id>. A `.ts` file default-exports `{name, bytes}`. */
export async function samplesOf({ id }) {
  const folder = resolve('tests/formats/samples', id);
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  const samples = [];
  for (const name of names) {
    const path = join(folder, name);
    samples.push(
      name.endsWith('.ts')
        ? await (
            await import(path)
          ).default
        : { name, bytes: new Uint8Array(readFileSync(path)) },
    );
  }
  return samples;
}

/** A file's bytes, or those of each member of a zip, in a form that diffs well. */
export function contentsOf(bytes) {
  const members = bytes[0] === 0x50 && bytes[1] === 0x4b ? unzipSync(bytes) : { file: bytes };
  return Object.entries(members).map(([name, member]) => [name, Buffer.from(member).toString('latin1')]);
}
