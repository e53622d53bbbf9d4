import { Client } from '#client';
import { KEY_ROLES } from '#contracts';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Get } from '@nestjs/common';
import { routesOf } from '../../services/gateway/src/http/routes.controller.js';
import { holdAfter } from '../support/scene.js';
import { until } from '../support/until.js';
import { workspace } from '../support/workspace.js';
import { fileOf, film, OPERATOR_KEY, startGateway, statusOf } from './gateway.js';

const OPEN = ['/healthz', '/openapi.json', '/readyz', '/v1/session'];
const SECRET = 'Zanzibar';

let gateway, routes, job, values;

beforeAll(async () => {
  gateway = await startGateway({
    DRAGOMAN_PUBLIC_URL: 'https://team.example/dragoman/',
    DRAGOMAN_MAX_UPLOAD_MB: '1',
  });
  job = await gateway.finished({ ...film(), name: `${SECRET}.srt` }, { project: SECRET });
  const project = gateway.operator.project(SECRET);
  await project.addTerms({ from: 'en', to: 'nl', terms: [{ source: SECRET, target: SECRET }] });
  await project.saveProfile('house', { description: SECRET });
  const { paths } = await gateway.operator.request('openapi.json');
  routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      path,
      method: method.toUpperCase(),
      role: operation['x-role'],
      operation,
    })),
  );
  const { sha256 } = job.artifacts.find(({ role }) => role === 'output');
  const key = (await gateway.clientWith('submit', { name: SECRET })).keyId;
  values = { id: job.id, project: SECRET, language: 'nl', index: 0, name: 'house', sha256, key };
});
afterAll(() => gateway.stop());

/** Enough for any route to get as far as looking its object up. */
const BODY = { text: 'x', revision: 0, status: 'approved', edition: '0'.repeat(64), days: 1 };

async function call({ path, method, operation }, headers) {
  const named = path.includes('/files/') ? { ...values, name: 'manifest.json' } : values;
  const url = gateway.url + path.replace(/\{(\w+)\}/g, (_, name) => named[name] ?? 'x');
  const json = operation.requestBody?.content['application/json'];
  const response = await fetch(url, {
    method,
    headers: { ...headers, ...(json && { 'content-type': 'application/json' }) },
    body: json && JSON.stringify(BODY, Object.keys(json.schema.properties ?? {})),
  });
  return { route: `${method} ${path}`, status: response.status, text: await response.text() };
}

async function answersOtherThan(status, some, headers) {
  expect(some.length).toBeGreaterThan(0);
  const answers = await Promise.all(some.map((route) => call(route, headers)));
  return answers.filter((answer) => answer.status !== status);
}

describe('every route in the OpenAPI document', () => {
  const guarded = () => routes.filter(({ path }) => !OPEN.includes(path));

  it('refuses a caller with no key', async () => {
    expect(await answersOtherThan(401, guarded(), {})).toEqual([]);
  });

  it('refuses a revoked key', async () => {
    const client = await gateway.clientWith('admin');
    await client.jobs();
    await gateway.operator.revokeKey(client.keyId);
    expect(await answersOtherThan(401, guarded(), client.headers)).toEqual([]);
  });

  it.each(KEY_ROLES.slice(0, -1))('that is above the role %s refuses it', async (role) => {
    const above = guarded().filter((route) => KEY_ROLES.indexOf(route.role) > KEY_ROLES.indexOf(role));
    expect(await answersOtherThan(403, above, (await gateway.clientWith(role)).headers)).toEqual([]);
  });

  it("hides a tenant's objects from another, and keeps them whole", async () => {
    const { headers } = await gateway.clientWith('admin', { tenant: 'other' });
    const namesObject = ({ path }) => /\{(id|sha256|key)\}/.test(path);
    expect(await answersOtherThan(404, guarded().filter(namesObject), headers)).toEqual([]);
    const rest = await Promise.all(
      guarded()
        .filter((route) => !namesObject(route))
        .map((route) => call(route, headers)),
    );
    expect(
      rest.filter(({ text, status }) => status >= 500 || text.includes(SECRET) || text.includes(job.id)),
    ).toEqual([]);
    expect(await gateway.operator.job(job.id)).toEqual(job);
    expect((await gateway.operator.project(SECRET).terms()).terms).toHaveLength(1);
    expect((await gateway.operator.project(SECRET).profile('house')).description).toBe(SECRET);
  });
});

it('does not start with a route that has no role', () => {
  class Careless {
    list() {}
  }
  Get('x')(Careless.prototype, 'list', Object.getOwnPropertyDescriptor(Careless.prototype, 'list'));
  expect(() => routesOf(Careless)).toThrow('Careless.list has no role');
});

it("keeps a tenant's admin from making keys for another", async () => {
  const admin = await gateway.clientWith('admin', { tenant: 'other' });
  expect(await statusOf(admin.createKey({ name: 'spy', tenant: 'default' }))).toBe(403);
});

describe('a session', () => {
  async function signIn({ address: { key } }) {
    const response = await fetch(`${gateway.url}/v1/session`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ key }),
    });
    const cookie = response.headers.get('set-cookie');
    const browser = (headers = {}) =>
      new Client({ url: gateway.url, headers: { cookie: cookie.split(';')[0], ...headers } });
    return { cookie, browser };
  }

  it('is a secure cookie that other sites cannot use, until its holder signs out', async () => {
    const client = await gateway.clientWith('review', { name: 'Ana' });
    const { cookie, browser } = await signIn(client);
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict; Secure$/);
    expect(cookie).not.toContain(client.address.key);
    expect(await browser().session()).toEqual({
      keyNeeded: true,
      user: { name: 'Ana', role: 'review', tenant: 'default' },
    });
    const change = (headers) => statusOf(browser(headers).project().removeProfile('none'));
    expect(await change({ origin: 'https://elsewhere.example' })).toBe(403);
    expect(await change({ 'sec-fetch-site': 'same-site' })).toBe(403);
    expect(await change({ origin: 'https://team.example' })).toBe(200);
    await browser().signOut();
    expect(await statusOf(browser().jobs())).toBe(401);
    expect(await statusOf(browser().signIn('a guess'))).toBe(401);
  });

  it('ends with its key, and so does an open stream', async () => {
    const client = await gateway.clientWith('submit');
    const { browser } = await signIn(client);
    const gate = holdAfter(gateway.simulator, 0);
    const { id } = await client.submit(film(2), { to: 'nl' });
    let seen;
    const watching = statusOf(browser().watch(id, (view) => (seen = view)));
    await until(() => seen);
    await gateway.operator.revokeKey(client.keyId);
    expect(await watching).toBe(401);
    gate.open();
  });
});

it('lets no caller name a path, or aim at an address that the operator has not allowed', async () => {
  const submit = (request) => statusOf(gateway.operator.submit(film(), { to: 'nl', ...request }));
  expect(await submit({ baseUrl: gateway.url })).toBe(403);
  expect(await submit({ webhook: gateway.url })).toBe(403);
  expect(await submit({ webhook: `ntfy+${gateway.simulator.url}` })).toBe(403);
  gateway.user.write('house/profile.yaml', 'description: on the server');
  expect(await submit({ profile: gateway.user.path('house') })).toBe(400);
  expect(await submit({ glossary: gateway.user.path('house/profile.yaml') })).toBe(400);
  expect(await submit({ baseUrl: gateway.simulator.url })).toBe(200);
});

it('answers under its sub-path, with a page that has no script', async () => {
  const page = await (await fetch(`${gateway.url}/dragoman/hello`)).text();
  expect([page.includes('You have reached Dragoman'), page.includes('<script')]).toEqual([true, false]);
  const bare = await fetch(`${gateway.url}/dragoman`, { redirect: 'manual' });
  expect(bare.headers.get('location')).toBe('/dragoman/');
  const client = new Client({ ...gateway.operator.address, url: `${gateway.url}/dragoman` });
  expect((await client.job(job.id)).id).toBe(job.id);
  expect((await fetch(`${gateway.url}/assets/..%2F..%2Fdragoman.js`)).status).toBe(404);
});

it("keeps the operator's key, metrics and prices from other keys", async () => {
  const admin = await gateway.clientWith('admin');
  const metrics = (headers) => fetch(`${gateway.url}/metrics`, { headers });
  expect(
    (await fetch(`${gateway.url}/v1/keys/operator`, { method: 'DELETE', headers: admin.headers })).status,
  ).toBe(403);
  expect((await metrics(admin.headers)).status).toBe(403);
  expect(await (await metrics({ authorization: `Bearer ${OPERATOR_KEY}` })).text()).toContain(
    'dragoman_calls_total',
  );
  const free = { to: 'es', engine: 'apertium', price: '0,0' };
  const submitter = await gateway.clientWith('submit');
  expect(await statusOf(submitter.submit(film(), free))).toBe(403);
  expect(await statusOf(submitter.submit(film(), { to: 'nl', model: 'gpt-6-luna', price: '0,0' }))).toBe(403);
  expect(await statusOf(submitter.submit(film(), { to: 'nl', price: '1,1' }))).toBe(200);
});

it('answers 413 to an upload past its limit', async () => {
  expect(
    await statusOf(gateway.operator.submit(fileOf('a.txt', 'word '.repeat(220_000)), { to: 'nl' })),
  ).toBe(413);
});

it('listens wider only once a key exists, and then limits its rate', async () => {
  const user = workspace();
  try {
    const refused = await user.run(['serve', '--port', '0', '--host', '0.0.0.0']);
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('only once a key exists')]);
    const { url } = await user.serve([], { DRAGOMAN_RATE_LIMIT: '2' });
    expect(await statusOf(new Client({ url }).jobs())).toBe(200);
    expect(await statusOf(new Client({ url, headers: { 'x-forwarded-for': '127.0.0.1' } }).jobs())).toBe(403);

    const { key } = (await user.run(['keys', 'create', 'Ana', '--role', 'admin', '--json'])).json;
    expect(await statusOf(new Client({ url }).jobs())).toBe(401);
    const listed = await user.run(['keys', '--server', url], { DRAGOMAN_API_KEY: key });
    expect([listed.stdout.includes('Ana'), listed.stdout.includes(key)]).toEqual([true, false]);
    const burst = await Promise.all(
      Array.from({ length: 60 }, () => statusOf(new Client({ url, key }).jobs())),
    );
    expect(new Set(burst)).toEqual(new Set([200, 429]));
  } finally {
    await user.remove();
  }
});
