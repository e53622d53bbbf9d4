import { Client } from '#client';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { startSimulator } from '../simulator/simulator.js';
import { sentences, srt } from '../support/film.js';
import { freePort, startServers } from '../support/servers.js';
import { until } from '../support/until.js';
import { DIST } from '../support/workspace.js';

export const SERVICES = ['gateway', 'ingest', 'transcribe', 'translate', 'review', 'publish'];

export const film = (cues, seed) => ({ name: 'film.en.srt', text: srt(sentences(cues, seed)) });

/** Submits a file to a gateway, to be translated by a simulator. */
export function submit(client, { url }, { name, text }, request = {}, options = {}) {
  const fields = { to: 'nl', engine: 'openai', model: 'simulator', baseUrl: url, preset: 'fast', ...request };
  return client.submit({ name, content: new Blob([text]) }, fields, options);
}

export async function outputOf(client, job) {
  return (
    await client.download(
      job.id,
      job.artifacts.find(({ role }) => role === 'output'),
    )
  ).text();
}

/** Keeps a service running, as an orchestrator would. Each life has a key of its own, so a provider can tell who calls. */
function supervise(name, words, { cwd, env }) {
  let child, exited;
  let retired = false;
  const worker = {
    name,
    log: '',
    lives: 0,
    isReady: false,
    ready: () =>
      until(() => worker.isReady, name, 300_000).catch(() =>
        Promise.reject(new Error(`${name} did not start: ${worker.log}`)),
      ),
    signal: (signal) => child.kill(signal),
    kill: () => (child.kill('SIGKILL'), exited),
    retire: () => ((retired = true), worker.kill()),
  };
  function start() {
    if (retired) return;
    worker.key = `${name}-life-${++worker.lives}`;
    child = spawn(process.execPath, words, { cwd, env: { OPENAI_API_KEY: worker.key, ...env } });
    worker.pid = child.pid;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        worker.log = (worker.log + text).slice(-200_000);
        worker.isReady ||= / is ready|Dragoman is at/.test(text);
      });
    }
    exited = once(child, 'close').then(([, signal]) => {
      worker.isReady = false;
      void sleep(signal ? 0 : 500).then(start);
    });
  }
  start();
  return worker;
}

/** Real servers, a simulator, and a process for each of `services`. The name `all` runs the six in one. */
export async function startFleet({ services = SERVICES, settings = {}, dist = DIST, disk, ...options } = {}) {
  const [servers, simulator, port] = await Promise.all([
    startServers({ local: true, parent: disk }),
    startSimulator({ apertium: false, ...options }),
    freePort(),
  ]);
  const cwd = mkdtempSync(join(tmpdir(), 'dragoman-fleet-'));
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    NODE_COMPILE_CACHE: join(cwd, 'cache'),
    DRAGOMAN_PORT: String(port),
    DRAGOMAN_TRUSTED_ORIGINS: new URL(simulator.url).origin,
    ...servers.settings,
    ...settings,
  };
  const pool = new pg.Pool({ connectionString: servers.settings.DRAGOMAN_DATABASE_URL }).on(
    'error',
    () => {},
  );
  const client = new Client({ url: `http://127.0.0.1:${port}` });
  const fleet = {
    servers,
    simulator,
    client,
    workers: [],
    query: async (text, values) => (await pool.query(text, values)).rows,
    submit: (...rest) => submit(client, simulator, ...rest),
    run: async (...rest) => client.watch((await fleet.submit(...rest)).id),
    async add(service, more = {}) {
      const words =
        service === 'all' ? [join(dist, 'dragoman.js'), 'serve'] : [join(dist, `services/${service}.js`)];
      const worker = supervise(`${service}-${fleet.workers.length}`, words, {
        cwd,
        env: { ...env, ...more },
      });
      fleet.workers.push(worker);
      await worker.ready();
      return worker;
    },
    async stop() {
      await Promise.all([...fleet.workers.map((worker) => worker.retire()), pool.end(), simulator.close()]);
      await servers.stop();
      rmSync(cwd, { recursive: true, force: true });
    },
  };
  await Promise.all(services.map((service) => fleet.add(service))).catch(async (error) => {
    await fleet.stop();
    throw error;
  });
  return fleet;
}

export async function withFleet(options, use) {
  const fleet = await startFleet(options);
  return use(fleet).finally(fleet.stop);
}
