import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { get as httpGet } from 'node:http';
import { get as httpsGet } from 'node:https';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../scripts/programs.js';
import { dockerAnswers } from '../../scripts/setup.js';
import { until } from './until.js';

const [USER, PASSWORD] = ['dragoman', 'only-for-tests'];
const useDocker = dockerAnswers();

/** What `describeWith` needs for tests that start the servers. */
export const LOCAL_SERVER_PROGRAMS = ['nats-server', 'initdb', 'minio'];
export const SERVER_PROGRAMS = useDocker ? [] : LOCAL_SERVER_PROGRAMS;

/** This process's own block, below the ports that the system hands out, so none is taken before it is bound. */
const PORTS = { first: 11_000 + (process.pid % 200) * 100, count: 100 };
let portsTried = 0;

export async function freePort() {
  for (let left = PORTS.count; left > 0; left--) {
    const port = PORTS.first + (portsTried++ % PORTS.count);
    const server = createServer().listen(port, '127.0.0.1');
    if (!(await once(server, 'listening').catch(() => undefined))) continue;
    await new Promise((resolve) => server.close(resolve));
    return port;
  }
  throw new Error(`No port is free from ${PORTS.first} on.`);
}

function accepts(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').finally(() => socket.destroy());
}

/** A program that can be stopped and started again on the same port and data. */
async function localServer(program, args, { ready, signal = 'SIGKILL', ...options }) {
  let child;
  const server = {
    async start() {
      child = spawn(findProgram(program), args, { stdio: 'ignore', ...options });
      await until(
        () =>
          ready().then(
            () => true,
            () => false,
          ),
        `${program} to start`,
      );
    },
    pid() {
      return child.pid;
    },
    async stop() {
      if (child.exitCode === null && child.signalCode === null && child.kill(signal))
        await once(child, 'exit');
    },
  };
  await server.start();
  return server;
}

/** A throw-away authority, and its certificate for loopback under the names that MinIO looks for. */
function makeCertificates(folder) {
  const [ca, caKey, cert, key] = ['ca.crt', 'ca.key', 'public.crt', 'private.key'].map((name) =>
    join(folder, name),
  );
  const make = (...words) =>
    execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1', ...words], {
      stdio: 'ignore',
    });
  make('-subj', '/CN=Test authority', '-keyout', caKey, '-out', ca);
  const extensions = ['subjectAltName=DNS:localhost,IP:127.0.0.1', 'basicConstraints=CA:FALSE'].flatMap(
    (each) => ['-addext', each],
  );
  make('-subj', '/CN=localhost', '-CA', ca, '-CAkey', caKey, '-keyout', key, '-out', cert, ...extensions);
  return { ca, cert, key };
}

async function localPostgres(folder, tls) {
  const port = await freePort();
  const data = join(folder, 'postgres');
  mkdirSync(data);
  // PostgreSQL refuses to run as root.
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid() === 0 ? { uid: id('-u'), gid: id('-g'), cwd: data } : {};
  if (user.uid) chownSync(data, user.uid, user.gid);
  writeFileSync(join(folder, 'password'), PASSWORD);
  execFileSync(
    findProgram('initdb'),
    [
      '-D',
      data,
      '-U',
      USER,
      '-A',
      'trust',
      '--pwfile',
      join(folder, 'password'),
      '-E',
      'UTF8',
      '--no-sync',
      '--no-locale',
    ],
    user,
  );
  const args = ['-D', data, '-p', String(port), '-h', '127.0.0.1', '-k', data, '-c', 'max_connections=200'];
  if (tls) {
    copyFileSync(tls.cert, join(data, 'server.crt'));
    copyFileSync(tls.key, join(data, 'server.key'));
    if (user.uid) chownSync(join(data, 'server.key'), user.uid, user.gid);
    writeFileSync(join(data, 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256\n');
    args.push('-c', 'ssl=on');
  }
  const ready = async () => execFileSync(findProgram('pg_isready'), ['-h', '127.0.0.1', '-p', String(port)]);
  return { port, ...(await localServer('postgres', args, { ...user, ready, signal: 'SIGQUIT' })) };
}

async function localNats(folder, tls) {
  const port = await freePort();
  const data = join(folder, 'nats');
  const args = ['-js', '-a', '127.0.0.1', '-p', String(port), '-sd', data];
  if (tls) args.push('--tls', '--tlscert', tls.cert, '--tlskey', tls.key, '--user', USER, '--pass', PASSWORD);
  const wipe = () => rmSync(data, { recursive: true, force: true });
  return { port, wipe, ...(await localServer('nats-server', args, { ready: () => accepts(port) })) };
}

async function localMinio(folder, tls) {
  const port = await freePort();
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    MINIO_ROOT_USER: USER,
    MINIO_ROOT_PASSWORD: PASSWORD,
    MINIO_BROWSER: 'off',
    MINIO_UPDATE: 'off',
  };
  const args = ['server', join(folder, 'minio'), '--quiet', '--address', `127.0.0.1:${port}`];
  if (tls) args.push('--certs-dir', folder);
  const health = { host: '127.0.0.1', port, path: '/minio/health/cluster', ca: tls && readFileSync(tls.ca) };
  const ready = async () => {
    const [response] = await once((tls ? httpsGet : httpGet)(health), 'response');
    if (response.resume().statusCode !== 200) throw new Error('Not ready.');
  };
  return { port, ...(await localServer('minio', args, { env, ready })) };
}

async function container(image, port, { command, environment = {}, log, times = 1 }) {
  const { GenericContainer, Wait } = await import('testcontainers');
  const planned = new GenericContainer(image).withExposedPorts(port).withEnvironment(environment);
  const started = await (command ? planned.withCommand(command) : planned)
    .withWaitStrategy(Wait.forLogMessage(log, times))
    .start();
  return { host: started.getHost(), port: started.getMappedPort(port), stop: () => started.stop() };
}

const containers = () => [
  container('postgres:15', 5432, {
    environment: { POSTGRES_USER: USER, POSTGRES_PASSWORD: PASSWORD },
    log: /ready to accept/,
    times: 2,
  }),
  container('nats:2.9', 4222, { command: ['-js'], log: /Server is ready/ }),
  container('minio/minio', 9000, {
    command: ['server', '/data'],
    environment: { MINIO_ROOT_USER: USER, MINIO_ROOT_PASSWORD: PASSWORD },
    log: /API:/,
  }),
];

/** Real PostgreSQL, NATS and MinIO: in containers where Docker answers, else as programs on free loopback ports.
 * With `secure` they are programs that ask for TLS and a password. */
export async function startServers({ secure = false, local = secure || !useDocker, parent = tmpdir() } = {}) {
  const missing = local ? LOCAL_SERVER_PROGRAMS.filter((program) => !findProgram(program)) : [];
  if (missing.length > 0) throw new Error(`${missing.join(', ')} must be installed; "npm test" does that.`);
  const folder = mkdtempSync(join(parent, 'dragoman-servers-'));
  chmodSync(folder, 0o755);
  const tls = secure ? makeCertificates(folder) : undefined;
  const [postgres, nats, minio] = await Promise.all(
    local ? [localPostgres, localNats, localMinio].map((start) => start(folder, tls)) : containers(),
  );
  const at = ({ host = '127.0.0.1', port }) => `${host}:${port}`;
  return {
    postgres,
    nats,
    minio,
    settings: {
      DRAGOMAN_DATABASE_URL: `postgres://${USER}:${PASSWORD}@${at(postgres)}/postgres${tls ? '?sslmode=verify-full' : ''}`,
      DRAGOMAN_NATS_URL: tls ? `tls://${USER}:${PASSWORD}@${at(nats)}` : `nats://${at(nats)}`,
      DRAGOMAN_S3_URL: `${tls ? 'https' : 'http'}://${USER}:${PASSWORD}@${at(minio)}/dragoman`,
      ...(tls && { NODE_EXTRA_CA_CERTS: tls.ca }),
    },
    async stop() {
      await Promise.all([postgres, nats, minio].map((server) => server.stop()));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
