import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's folder, and says whether it succeeded. */
export function attempt(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}

export function run(program, args, options) {
  if (!attempt(program, args, options)) process.exit(1);
}

/** Through the npm that started this script, since on Windows `npm` is no program of its own. */
export function npm(...args) {
  const { npm_execpath: script } = process.env;
  return script ? run(process.execPath, [script, ...args]) : run('npm', args);
}
