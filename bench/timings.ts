import { convert, formatByExtension, formats } from '#formats';
import { execa } from 'execa';
import { pathToFileURL } from 'node:url';
import { startSimulator } from '../tests/simulator/simulator.js';
import { sentences, srt } from '../tests/support/film.js';
import { startServers } from '../tests/support/servers.js';
import { DIST, through, workspace } from '../tests/support/workspace.js';
import { bareClient, measure, requestsOf, row, seconds, timed, withUsedFolder } from './harness.js';

/** Units: a tiny input, a usual one, and ten times that. */
const SIZES = [20, 500, 5000];
const emptyProcess = async () => (await timed(() => execa(process.execPath, ['-e', '']))).took;

let seed = 1000;

async function inputOf(id, size) {
  const lines = sentences(size, seed++);
  const format = formatByExtension(id);
  const chapters = lines.map((line, i) => (i % 50 === 0 ? `# ${line}` : line)).join('\n\n');
  const source =
    format.family === 'subtitles'
      ? { name: 'in.srt', bytes: Buffer.from(srt(lines)) }
      : { name: 'in.md', bytes: Buffer.from(chapters) };
  return {
    lines,
    name: `in${seed}.${format.extensions[0]}`,
    bytes: (await convert(source, format, 'en')).bytes,
  };
}

/** One line for three sizes, each beside its floor: the same lines sent by a bare client, plus an empty process where one starts. */
async function sizeRows(name, simulator, id, work, { process: startsProcess = true } = {}) {
  const results = [];
  for (const size of SIZES) {
    const input = await inputOf(id, size);
    const requests = requestsOf(input.lines, { most: 32 });
    await bareClient(simulator, requests, 64, 'nl');
    const floor =
      (await bareClient(simulator, requests, 64, 'nl')) + (startsProcess ? await emptyProcess() : 0);
    // A project of its own, so that nothing is reused.
    results.push({ floor, took: (await timed(() => work(input, `p${seed}`))).took });
  }
  const growth = results[2].took / results[1].took;
  const cells = results
    .map(({ took, floor }) => `${took.toFixed(2)} (${floor.toFixed(2)})`.padEnd(14))
    .join('');
  row(name, `${growth.toFixed(1)}x`, cells, growth <= 10);
}

function overHttp(url, simulator) {
  return async ({ name, bytes }, project) => {
    const form = new FormData();
    form.set('file', new Blob([bytes]), name);
    for (const [field, value] of Object.entries({
      to: 'nl',
      baseUrl: simulator.url,
      model: 'simulator',
      preset: 'fast',
      project,
    }))
      form.set(field, value);
    const { id } = await (await fetch(`${url}/v1/jobs`, { method: 'POST', body: form })).json();
    if (!(await (await fetch(`${url}/v1/jobs/${id}/events`)).text()).includes('"status":"published"'))
      throw new Error(`${name} was not published.`);
    await (await fetch(`${url}/v1/jobs/${id}/outputs/nl`)).arrayBuffer();
  };
}

/** A 20-cue file through a simulator that answers at once. */
export async function startUp() {
  const simulator = await startSimulator({ apertium: false });
  const median = async (within) => {
    const times = [];
    for (let run = 0; run < 5; run++) {
      const { name, bytes } = await inputOf('srt', 20);
      times.push(
        await within(
          async (user) =>
            (await measure(user, ['translate', user.write(name, bytes), '--to', 'nl', ...through(simulator)]))
              .took,
        ),
      );
    }
    return times.sort((a, b) => a - b)[2];
  };
  const used = await median(withUsedFolder);
  row(
    '20 cues, used data folder',
    seconds(used),
    `goal 1.5 s; floor ${seconds(await emptyProcess())}`,
    used < 1.5,
  );
  const fresh = await median((use) => ((user) => use(user).finally(user.remove))(workspace()));
  row('20 cues, new data folder', seconds(fresh), 'goal 3 s', fresh < 3);
  await simulator.close();
}

async function commandRows(user, simulator, server) {
  const floor = await emptyProcess();
  const { name, bytes } = await inputOf('srt', SIZES[1]);
  await measure(user, [
    'translate',
    user.write(name, bytes),
    '--to',
    'nl',
    ...through(simulator, 'standard'),
    '--job-id',
    'usual',
  ]);
  const output = name.replace('.srt', '.nl.srt');
  const commands = `--help; inspect ${name}; convert ${name} --format vtt; check ${name} ${output}; jobs; status usual; report usual; validate usual; history usual; replay usual; evaluate usual --reference ${output}; export usual; review usual --json; glossary list; memory list; profile list; spending; doctor`;
  for (const words of commands.split('; ').map((command) => command.split(' '))) {
    row(
      `dragoman ${words[0]}`,
      seconds((await timed(() => user.run(words))).took),
      `floor ${seconds(floor)}`,
    );
  }
  const { url, kill } = await server();
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  const get = async (path) =>
    (await timed(() => fetch(url + path).then((response) => response.arrayBuffer()))).took * 1000;
  const routes = Object.keys(paths).filter((path) => paths[path].get);
  const values = { id: 'usual', language: 'nl', project: 'default', name: 'report.html' };
  const least = Math.min(await get('/healthz'), await get('/healthz'));
  for (const route of routes) {
    const path = route.replace(/\{(\w+)\}/g, (_, parameter) => values[parameter] ?? '0');
    await get(path);
    row(`GET ${route}`, `${(await get(path)).toFixed(1)} ms`, `floor ${least.toFixed(1)} ms`);
  }
  await kill('SIGTERM');
}

/** Every format, preset, interface and mode, with a simulator that answers at once. */
export async function timings() {
  const simulator = await startSimulator({ apertium: false });
  console.log(
    `${'Seconds (floor) for'.padEnd(46)}${'growth'.padStart(10)}   ${SIZES.map((size) => `${size} units`.padEnd(14)).join('')}`,
  );
  await withUsedFolder(async (user) => {
    const command =
      (preset) =>
      ({ name, bytes }, project) =>
        measure(user, [
          'translate',
          user.write(name, bytes),
          '--to',
          'nl',
          ...through(simulator, preset),
          '--project',
          project,
        ]);
    for (const { id } of formats.filter(({ id }) => id !== 'pdf'))
      await sizeRows(`translate ${id}, fast`, simulator, id, command('fast'));
    for (const preset of ['standard', 'thorough'])
      await sizeRows(`translate srt, ${preset}`, simulator, 'srt', command(preset));

    await sizeRows('library translate(), srt', simulator, 'srt', ({ name, bytes }, project) => {
      const options = JSON.stringify({
        to: 'nl',
        baseUrl: simulator.url,
        model: 'simulator',
        preset: 'fast',
        project,
      });
      const program = `import { translate } from '${pathToFileURL(`${DIST}/index.js`)}'; await translate('${user.write(name, bytes)}', ${options});`;
      return execa(process.execPath, [user.write('program.mjs', program)], {
        cwd: user.path(),
        env: { DRAGOMAN_HOME: user.path('home') },
      });
    });
    const server = await user.serve();
    await sizeRows('HTTP embedded, srt', simulator, 'srt', overHttp(server.url, simulator), {
      process: false,
    });
    await server.kill('SIGTERM');
    await commandRows(user, simulator, user.serve);
  });

  const servers = await startServers();
  const cluster = workspace(servers.settings);
  const [gateway] = await Promise.all(
    ['gateway', 'ingest', 'translate', 'review', 'publish'].map((name) => cluster.service(name)),
  );
  await sizeRows('HTTP distributed, srt', simulator, 'srt', overHttp(gateway.url, simulator), {
    process: false,
  });
  await cluster.remove();
  await Promise.all([servers.stop(), simulator.close()]);
}
