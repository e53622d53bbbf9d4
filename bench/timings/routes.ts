import { timed } from '../harness.js';
import { formOf, inputOf, requestFor } from './inputs.js';
import { overHttp } from './jobs.js';
import { sizeRow, SIZES } from './table.js';

const JOB = '/v1/jobs/{id}';
const PROJECT = '/v1/projects/{project}';
const UNIT = `${JOB}/review/{language}/units/{index}`;

async function call(url, method, path, body) {
  const headers = body && !(body instanceof FormData) ? { 'content-type': 'application/json' } : undefined;
  const response = await fetch(url + path, { method, headers, body: headers ? JSON.stringify(body) : body });
  const bytes = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${bytes}`);
  return bytes;
}

/** Calls every route that a published job allows, the reading ones in the middle. */
async function walk(send, routes, file, request) {
  const get = async (route, name) => ({ name, bytes: await send('GET', route) });
  const target = await get(`${JOB}/outputs/{language}`, 'target.srt');
  const pair = { from: 'en', to: 'nl' };
  const terms = file.lines
    .slice(0, file.lines.length / 10)
    .map((source) => ({ source, target: source.toUpperCase() }));
  await send('POST', '/v1/preview', formOf({ file, ...request }));
  await send('POST', '/v1/convert', formOf({ file, format: 'vtt' }));
  await send('POST', '/v1/check', formOf({ source: file, target, ...pair }));
  await send('POST', `${JOB}/evaluation`, formOf({ file: target }));
  await send('POST', `${PROJECT}/glossary`, { ...pair, terms });
  await send('PUT', `${PROJECT}/profiles/{name}`, {});

  for (const route of routes) await send('GET', route);

  await send(
    'POST',
    `${PROJECT}/glossary/import`,
    formOf({ file: await get(`${PROJECT}/glossary/export`, 'terms.csv'), ...pair }),
  );
  await send(
    'POST',
    `${PROJECT}/memory/import`,
    formOf({ file: await get(`${PROJECT}/memory/export`, 'memory.tmx'), ...pair }),
  );
  await send('POST', `${UNIT}/check`, { text: 'Dit is de zin die een mens schreef.' });
  await send('PUT', UNIT, { text: 'Dit is de zin die een mens schreef.', revision: 0 });
  await send('POST', `${JOB}/publish`, {});
  await send('GET', `${JOB}/events`, undefined, false);
  await send('POST', '/v1/steps/retry');
  await send('POST', '/v1/prune', { days: 30 });
  await send('DELETE', `${PROJECT}/profiles/{name}`);
  await send('DELETE', `${PROJECT}/memory?all=true`);
  await send('DELETE', JOB);
}

/** Each route on a job of each size in turn. The floor is `/healthz`. */
export async function routeRows(mode, url, simulator) {
  const { paths } = JSON.parse(await call(url, 'GET', '/openapi.json'));
  const reading = Object.keys(paths).filter(
    (path) => paths[path].get && !/differences|release|session/.test(path),
  );
  const table = new Map();
  for (const [column, size] of SIZES.entries()) {
    const file = await inputOf('srt', size);
    const request = requestFor(simulator, file.project, 'standard');
    const id = await overHttp(url, file, request);
    const { artifacts } = JSON.parse(await call(url, 'GET', `/v1/jobs/${id}`));
    const { sha256 } = artifacts.find(({ role }) => role === 'output');
    const values = { id, sha256, project: file.project, language: 'nl', index: 1 };
    const floor = (await timed(() => call(url, 'GET', '/healthz'))).took;
    async function send(method, route, body, counts = true) {
      const path = route.replace(
        /\{(\w+)\}/g,
        (_, name) => values[name] ?? (route.startsWith(JOB) ? 'report.html' : 'sea'),
      );
      const { result, took } = await timed(() => call(url, method, path, body));
      const name = `${method} ${route.split('?')[0]}`;
      if (counts) table.set(name, Object.assign(table.get(name) ?? [], { [column]: { took, floor } }));
      return result;
    }
    await walk(send, reading, file, request);
  }
  for (const [name, results] of table) sizeRow(`${name.replace(/\/v1|[{}]/g, '')}, ${mode}`, results);
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  console.log(`With no row of their own: ${all.filter((name) => !table.has(name)).join(', ')}`);
}
