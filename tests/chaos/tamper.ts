import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DIST } from '../support/workspace.js';

/** For each safeguard, the text of the build that holds it, and what takes its place. */
export const SAFEGUARDS = {
  inbox: ["s.id = $3 and (s.state = 'pending') is true", 's.id = $3'],
  sweeper: ['async sweep() {', 'async sweep() { return;'],
};

/** Runs `use` on a copy of the build that lacks a safeguard. */
export async function withoutSafeguard(name, use) {
  const [text, replacement] = SAFEGUARDS[name];
  const folder = mkdtempSync(join(tmpdir(), 'dragoman-tampered-'));
  const dist = join(folder, 'dist');
  try {
    cpSync(DIST, dist, { recursive: true, filter: (path) => !path.endsWith('database-image') });
    cpSync('package.json', join(folder, 'package.json'));
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
    const chunks = readdirSync(join(dist, 'chunks')).map((chunk) => join(dist, 'chunks', chunk));
    const chunk = chunks.find((path) => readFileSync(path, 'utf8').includes(text));
    if (!chunk) throw new Error(`The build no longer holds "${text}"; bring SAFEGUARDS up to date.`);
    writeFileSync(
      chunk,
      readFileSync(chunk, 'utf8').replace(text, () => replacement),
    );
    return await use(dist);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
