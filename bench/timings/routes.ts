import { timed } from '../harness.js';
import { confirm } from './confirm.js';
import { inputOf } from './inputs.js';
import { publishedJob, troubledJob, unsized } from './route-walks.js';
import { gapRow, sizeRow, SIZES } from './table.js';

async function call(url, method, path, body, headers = {}) {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(url + path, {
    method,
    headers: isJson ? { ...headers, 'content-type': 'application/json' } : headers,
    body: isJson ? JSON.stringify(body) : body,
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${bytes}`);
  return {
    bytes,
    headers: response.headers,
    get json() {
      return JSON.parse(bytes);
    },
  };
}

/**
 * Calls routes by their names in /openapi.json, filling the braces from `values`.
 * `time` gives the call a row, and `ask` is for what only prepares or checks one.
 */
function callerOf(url, record, values = {}, headers = {}) {
  async function send(route, body, expected) {
    const [method, path] = route.replace(/\{(\w+)\}/g, (_, name) => values[name]).split(' ');
    const answer = await timed(() => call(url, method, path, body, headers));
    if (expected) confirm(route, answer.result.json, expected);
    return answer;
  }
  return {
    url,
    with: (more, moreHeaders = headers) => callerOf(url, record, { ...values, ...more }, moreHeaders),
    ask: async (...request) => (await send(...request)).result,
    async time(route, ...rest) {
      const { result, took } = await send(route, ...rest);
      record(route.split('?')[0], took);
      return result;
    },
  };
}

/** Each route on jobs of each size in turn. The floor is `/healthz`. */
export async function routeRows(mode, url, simulator) {
  const { paths } = (await call(url, 'GET', '/openapi.json')).json;
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const table = new Map();
  async function column() {
    const floor = (await timed(() => call(url, 'GET', '/healthz'))).took;
    return callerOf(url, (name, took) => table.set(name, [...(table.get(name) ?? []), { took, floor }]));
  }
  // Or the first column would prune the jobs of earlier rows.
  await call(url, 'POST', '/v1/prune', { days: 0 });
  for (const size of SIZES) {
    const api = await column();
    await troubledJob(api, simulator, await inputOf('srt', size));
    await publishedJob(api, simulator, await inputOf('srt', size), all);
  }
  await unsized(await column());
  for (const [name, results] of table) sizeRow(`${name.replace(/\/v1|[{}]/g, '')}, ${mode}`, results);
  gapRow(`Routes, ${mode},`, all, [...table.keys()]);
}
