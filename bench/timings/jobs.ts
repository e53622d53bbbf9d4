import { formats } from '#formats';
import { execa } from 'execa';
import { pathToFileURL } from 'node:url';
import { DIST, through } from '../../tests/support/workspace.js';
import { bareClient, measure, requestsOf, timed } from '../harness.js';
import { formOf, inputOf, requestFor } from './inputs.js';
import { emptyProcess, sizeRow, SIZES } from './table.js';

const PRESETS = ['fast', 'standard', 'thorough'];

/** The floor is the same lines sent once by a bare client, and `start`. */
async function jobRow(name, simulator, format, start, work) {
  const results = [];
  for (const size of SIZES) {
    const input = await inputOf(format, size);
    const send = () => bareClient(simulator, requestsOf(input.lines, { most: 32 }), 64, 'nl');
    // The first time, the simulator works out its answers.
    await send();
    results.push({ floor: (await send()) + (await start()), took: (await timed(() => work(input))).took });
  }
  sizeRow(name, results);
}

export async function commandJobs(user, simulator) {
  const translate = (format, preset) =>
    jobRow(`translate ${format}, ${preset}`, simulator, format, emptyProcess, ({ name, bytes, project }) =>
      measure(user, [
        'translate',
        user.write(name, bytes),
        '--to',
        'nl',
        ...through(simulator, preset),
        '--project',
        project,
      ]),
    );
  for (const { id } of formats) await translate(id, PRESETS[0]);
  for (const preset of PRESETS.slice(1)) await translate('srt', preset);
}

export function libraryJobs(user, simulator) {
  return jobRow('library translate(), srt', simulator, 'srt', emptyProcess, ({ name, bytes, project }) => {
    const program = `import { translate } from '${pathToFileURL(`${DIST}/index.js`)}';
      const { status } = await translate('${user.write(name, bytes)}', ${JSON.stringify(requestFor(simulator, project))});
      if (status !== 'published') throw new Error(status);`;
    return execa(process.execPath, [user.write('program.mjs', program)], {
      cwd: user.path(),
      env: { DRAGOMAN_HOME: user.path('home') },
    });
  });
}

/** From upload to download. Returns the job's id. */
export async function overHttp(url, file, request) {
  const body = formOf({ file, ...request });
  const { id } = await (await fetch(`${url}/v1/jobs`, { method: 'POST', body })).json();
  if (!(await (await fetch(`${url}/v1/jobs/${id}/events`)).text()).includes('"status":"published"'))
    throw new Error(`${file.name} was not published.`);
  await (await fetch(`${url}/v1/jobs/${id}/outputs/nl`)).arrayBuffer();
  return id;
}

export async function httpJobs(mode, url, simulator) {
  for (const preset of PRESETS)
    await jobRow(
      `HTTP ${mode}, srt, ${preset}`,
      simulator,
      'srt',
      () => 0,
      (input) => overHttp(url, input, requestFor(simulator, input.project, preset)),
    );
}
