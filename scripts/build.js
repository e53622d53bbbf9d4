// Bundles the command and the services into dist/, and makes the database that new data folders start from.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { buildWeb } from './build-web.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const require = createRequire(import.meta.url);

/** Loading these file by file takes half a second at every start, so they go into the bundle. */
const ON_THE_START_UP_PATH =
  /^(@nestjs\/|@fastify\/|@opentelemetry\/(api|resources|sdk-trace-node)$)|^(chardet|commander|entities|eventsource-parser|execa|fastify|iconv-lite|lru-cache|openai|pino|proper-lockfile|reflect-metadata|rxjs|zod)(\/|$)/;
/** What Nest and Fastify load only for transports and features that Dragoman does not use. */
const NEST_OPTIONS =
  /^(@nestjs\/(platform-express|websockets)|@fastify\/(static|view|ajv-compiler|fast-json-stringify-compiler)|light-my-request|@grpc\/|@nats-io\/|amqp|class-(validator|transformer)|file-type|ioredis|kafkajs|mqtt)/;

function isExternal(id, importer = '') {
  if (importer.includes('node_modules')) return NEST_OPTIONS.test(id);
  return (
    /^[@\w]/.test(id) &&
    !/^([A-Z]:|@oxc-project)/.test(id) &&
    importer !== '' &&
    !ON_THE_START_UP_PATH.test(id)
  );
}

async function bundle() {
  const { projects } = JSON.parse(readFileSync('nest-cli.json', 'utf8'));
  const services = Object.values(projects).map(({ root, sourceRoot, entryFile }) => [
    root,
    `${sourceRoot}/${entryFile}.ts`,
  ]);
  await build({
    input: {
      dragoman: 'apps/cli/src/main.ts',
      index: 'apps/library/src/index.ts',
      'pglite-worker': 'libs/runtime/src/database/pglite-worker.ts',
      ...Object.fromEntries(services),
    },
    platform: 'node',
    // Many wrapped modules never run, so none is compiled before it does.
    optimization: { pifeForModuleWrappers: false },
    external: isExternal,
    output: {
      dir: 'dist',
      chunkFileNames: 'chunks/[name]-[hash].js',
      strictExecutionOrder: true,
      keepNames: true,
    },
  });
  chmodSync('dist/dragoman.js', 0o755);
}

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

/** Where what is made from these files is kept between builds. */
function cacheFor(inputs) {
  const hash = inputs.reduce((sum, path) => sum.update(readFileSync(path)), createHash('sha256'));
  return join('node_modules/.cache/dragoman', hash.digest('hex').slice(0, 16));
}

async function bundleTypes() {
  const dir = cacheFor(['apps/library/src', 'libs/client/src', 'libs/contracts/src'].flatMap(filesIn));
  if (!existsSync(join(dir, 'index.d.ts'))) {
    const { dts } = await import('rolldown-plugin-dts');
    await build({
      input: { index: 'apps/library/src/declarations.ts' },
      external: ['zod'],
      checks: { pluginTimings: false },
      plugins: [dts({ emitDtsOnly: true, compilerOptions: { incremental: false } })],
      output: { dir },
    });
  }
  cpSync(join(dir, 'index.d.ts'), 'dist/index.d.ts');
}

function makeDatabaseImage() {
  const home = cacheFor([
    ...filesIn('libs/runtime/src/database/migrations'),
    require.resolve('@electric-sql/pglite'),
    'libs/runtime/src/database/pglite-worker.ts',
  ]);
  if (!existsSync(join(home, 'made'))) {
    rmSync(home, { recursive: true, force: true });
    mkdirSync(home, { recursive: true });
    // From another folder and with no settings, so that a developer's own database is never the one migrated.
    const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, DRAGOMAN_HOME: '.' };
    execFileSync(process.execPath, [join(process.cwd(), 'dist/dragoman.js'), 'migrate'], {
      cwd: home,
      env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    mkdirSync(join(home, 'made'));
  }
  cpSync(join(home, 'database'), 'dist/database-image', { recursive: true });
  // PostgreSQL needs its empty folders, and npm packs none.
  for (const entry of readdirSync('dist/database-image', { recursive: true, withFileTypes: true }))
    if (entry.isDirectory()) writeFileSync(join(entry.parentPath, entry.name, '.keep'), '');
}

rmSync('dist', { recursive: true, force: true });
await bundle();
makeDatabaseImage();
await bundleTypes();
await buildWeb();
