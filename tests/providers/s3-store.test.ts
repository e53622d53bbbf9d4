import { findTarget } from '#providers/delivery/index';
import { isOutage } from '#runtime/database/database';
import { S3Store } from '#runtime/store/s3-store';
import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { delivery, failure, release } from './delivery/releases.js';

/** What a minute lasts here: from the start where nothing is served, and otherwise from the response's headers. */
const MINUTE_MS = 400;
const RESPONSE = 'http.client.response.finish';
const startMinute = ({ response }) => response.setTimeout(60_000);

let server, address, store, serve;
beforeEach(async () => {
  const { setTimeout } = Socket.prototype;
  jest.spyOn(Socket.prototype, 'setTimeout').mockImplementation(function (ms, listener) {
    return setTimeout.call(
      this,
      ms === 60_000 && (!serve || this._httpMessage?.res) ? MINUTE_MS : ms,
      listener,
    );
  });
  subscribe(RESPONSE, startMinute);
  serve = undefined;
  server = createServer((request, response) => serve?.(response, request));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  address = `http://a:b@127.0.0.1:${server.address().port}/books?region=us-east-1`;
  store = new S3Store(address);
});
afterEach(async () => {
  jest.restoreAllMocks();
  unsubscribe(RESPONSE, startMinute);
  await new Promise((done) => server.close(done).closeAllConnections());
});

it.each([
  ['a read', () => store.get('a')],
  ['a write', () => store.put('a', Buffer.alloc(7 * 2 ** 20))],
  ['a removal', () => store.removeAll('a')],
  ['a check', () => store.check()],
])('takes %s that is never answered as an outage', async (_, use) => {
  expect(isOutage(await failure(use()))).toBe(true);
});

it('takes a download that stalls as an outage, also after its reader has paused', async () => {
  serve = (response) => response.writeHead(200, { 'content-length': 9 }).write('half');
  expect(isOutage(await failure(store.withFile('a', async () => undefined)))).toBe(true);
  const content = await store.open('a');
  await sleep(2.5 * MINUTE_MS);
  expect(isOutage(await failure(buffer(content)))).toBe(true);
});

it('does not cut a download that is slow', async () => {
  serve = async (response) => {
    for (let i = 0; i < 30; i++) await sleep(MINUTE_MS / 10, response.write('x'));
    response.end();
  };
  expect(await store.get('a')).toHaveLength(30);
});

it('does not cut a download whose reader pauses', async () => {
  serve = (response) => response.end(Buffer.alloc(2 ** 24));
  const content = await store.open('a');
  await sleep(3 * MINUTE_MS);
  expect((await buffer(content)).length).toBe(2 ** 24);
});

it('does not cut a download whose reader comes back just as the minute ends', async () => {
  serve = (response) => response.end(Buffer.alloc(2 ** 24));
  const content = await store.open('a');
  const first = await new Promise((resolve) =>
    content.prependOnceListener('timeout', () => resolve(content.read())),
  );
  expect(first.length + (await buffer(content)).length).toBe(2 ** 24);
});

it.each([
  [503, true],
  [502, true],
  [500, false],
])('says whether a lasting %i is an outage', async (status, expected) => {
  jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  serve = (response) => response.writeHead(status).end('<Error><Code>SlowDown</Code></Error>');
  expect(isOutage(await failure(store.get('a')))).toBe(expected);
});

it('fails a removal that a 200 says was refused, but not one of an absent object', async () => {
  const answer = (code) => (response) =>
    response.end(`<DeleteResult><Error><Key>a</Key><Code>${code}</Code></Error></DeleteResult>`);
  serve = answer('AccessDenied');
  await expect(store.remove(['a'])).rejects.toThrow('did not delete a (AccessDenied)');
  serve = answer('NoSuchKey');
  await store.remove(['a']);
});

it('gives up on a release bucket that is silent', async () => {
  const releasing = findTarget('s3').goPublic(release(), delivery({ DRAGOMAN_RELEASE_S3_URL: address }));
  await expect(releasing).rejects.toMatchObject({ fault: 'passing' });
});
