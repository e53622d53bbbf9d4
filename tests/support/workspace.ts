import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { until } from './until.js';

export const DIST = resolve('dist');

/** The flags that send a job to a simulator. */
export const through = ({ url }, preset = 'fast') => [
  '--engine',
  'openai',
  '--base-url',
  url,
  '--model',
  'simulator',
  '--preset',
  preset,
];

/** A user's folder with a data folder of its own. Commands get none of the developer's settings or keys. */
export function workspace(settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'dragoman-test-'));
  const children = new Set();
  const path = (...names) => join(folder, ...names);

  function startScript(script, words, env = {}) {
    const environment = {
      PATH: process.env.PATH,
      HOME: folder,
      DRAGOMAN_HOME: path('home'),
      ...settings,
      ...env,
    };
    const child = spawn(process.execPath, [join(DIST, script), ...words], { cwd: folder, env: environment });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
    const ended = once(child, 'close').then(([status]) => {
      children.delete(running);
      return {
        status,
        ...output,
        get json() {
          return JSON.parse(output.stdout);
        },
      };
    });
    const running = {
      pid: child.pid,
      output,
      ended,
      kill: (signal = 'SIGKILL') => (child.kill(signal), ended),
      says: (pattern) =>
        until(() => {
          if (child.exitCode !== null) throw new Error(`It ended first: ${output.stderr}`);
          return pattern.exec(output.stdout + output.stderr);
        }, String(pattern)),
    };
    children.add(running);
    return running;
  }

  const start = (words, env) => startScript('dragoman.js', words, env);
  return {
    path,
    start,
    run: (words, env) => start(words, env).ended,
    async serve(words = [], env = {}) {
      const server = start(['serve', '--port', '0', ...words], env);
      return { ...server, url: (await server.says(/http:\/\/\S+/))[0] };
    },
    /** One service as a process of its own. */
    async service(name, env = {}) {
      const service = startScript(`services/${name}.js`, [], { DRAGOMAN_PORT: '0', ...env });
      return { ...service, url: (await service.says(/is ready(?: at (\S+))?\n/))[1] };
    },
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return name;
    },
    read: (name) => readFileSync(resolve(folder, name), 'utf8'),
    has: (name) => existsSync(path(name)),
    async remove() {
      await Promise.all([...children].map((child) => child.kill()));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
