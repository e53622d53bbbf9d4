import { BadInput } from '#contracts';
import { findTarget, inReleaseOrder, releaseTargets } from '#providers/delivery/index';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Client } from 'minio';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { startScripted } from '../../stand-ins/archive-and-youtube.js';
import { describeWith, findProgram } from '../../support/programs.js';
import { freePort } from '../../support/servers.js';
import { until } from '../../support/until.js';
import { delivery, failure, file, release, scratch } from './releases.js';

describe('the registry', () => {
  it('puts the targets named in their order, and stages only YouTube', () => {
    expect(inReleaseOrder(['GitHub', 'youtube', 'Archive.org', 'git']).map(({ id }) => id)).toEqual([
      'archive',
      'youtube',
      'git',
    ]);
    expect(releaseTargets.filter(({ stage }) => stage).map(({ id }) => id)).toEqual(['youtube']);
    expect(() => findTarget('vimeo')).toThrow('choose from folder, s3');
  });

  it.each(releaseTargets)('$id names the setting that it lacks', (target) => {
    expect(() => target.check({})).toThrow(BadInput);
    expect(() => target.check({})).toThrow(/; set [A-Z]+_[A-Z]+/);
  });
});

describe('the folder target', () => {
  const folder = findTarget('folder');

  it('writes each file once inside its own folder, and clears what a kill left', async () => {
    const root = scratch();
    const context = delivery({ DRAGOMAN_RELEASE_FOLDER: root });
    const odd = release({ title: '../..', files: [file('edition', '../Vejez é?.txt', 'texto')] });
    expect(await folder.address(odd, context)).toBeUndefined();
    const place = fileURLToPath(await folder.goPublic(odd, context));
    writeFileSync(join(place, `.dragoman-${randomUUID()}.partial`), 'half');
    await folder.goPublic({ ...odd, title: 'Mended' }, context);
    expect([readdirSync(root).length, readdirSync(place).length]).toEqual([1, 7]);
    expect(readFileSync(join(place, 'Vejez-é-.txt'), 'utf8')).toBe('texto');
    expect(JSON.parse(readFileSync(join(place, 'release.json'), 'utf8')).title).toBe('Mended');
  });

  it('refuses two files of one name', () => {
    const clash = release({ files: [file('edition', 'COVER.jpg', 'x')] });
    expect(() => folder.check({ DRAGOMAN_RELEASE_FOLDER: 'out' }, clash)).toThrow('rename one');
  });
});

const s3 = findTarget('s3');

it('reports a busy bucket with no retry, and keeps AWS keys from other hosts', async () => {
  const server = await startScripted(() => ({ status: 503 }));
  const settings = {
    DRAGOMAN_RELEASE_S3_URL: `${server.url}/books?region=us-east-1`,
    AWS_ACCESS_KEY_ID: 'a',
    AWS_SECRET_ACCESS_KEY: 'b',
  };
  const error = await failure(
    s3.goPublic(release(), delivery({ ...settings, DRAGOMAN_TRUSTED_ORIGINS: server.url })),
  ).finally(server.close);
  expect([error.fault, server.count(/^PUT/)]).toEqual(['busy', 1]);
  expect(() => s3.check(settings)).toThrow('DRAGOMAN_TRUSTED_ORIGINS');
});

it("takes Amazon's 400 for a stalled upload as a passing fault", async () => {
  const body = '<Error><Code>RequestTimeout</Code><Message>Idle connections are closed.</Message></Error>';
  const server = await startScripted(() => ({ status: 400, body }));
  const DRAGOMAN_RELEASE_S3_URL = `${server.url.replace('//', '//a:b@')}/books?region=us-east-1`;
  const error = await failure(s3.goPublic(release(), delivery({ DRAGOMAN_RELEASE_S3_URL }))).finally(
    server.close,
  );
  expect(error.fault).toBe('passing');
});

describeWith(['minio'], 'the s3 target', () => {
  let server, client, port;
  const at = (secret, bucket) =>
    delivery({ DRAGOMAN_RELEASE_S3_URL: `http://dragoman:${secret}@127.0.0.1:${port}/${bucket}/new` });

  beforeAll(async () => {
    port = await freePort();
    const env = {
      HOME: scratch(),
      MINIO_ROOT_USER: 'dragoman',
      MINIO_ROOT_PASSWORD: 'only-for-tests',
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
    };
    server = spawn(findProgram('minio'), ['server', scratch(), '--address', `127.0.0.1:${port}`], {
      env,
      stdio: 'ignore',
    });
    client = new Client({
      endPoint: '127.0.0.1',
      port,
      useSSL: false,
      accessKey: 'dragoman',
      secretKey: 'only-for-tests',
      retryOptions: { disableRetry: true },
    });
    await until(() =>
      client.makeBucket('books').then(
        () => true,
        () => false,
      ),
    );
  });
  afterAll(() => (server.kill('SIGKILL'), once(server, 'exit')));

  it('stores each file once, at the address that it gave', async () => {
    const context = at('only-for-tests', 'books');
    const address = await s3.address(release(), context);
    expect(await s3.goPublic(release(), context)).toBe(address);
    const key = address.replace(`http://127.0.0.1:${port}/books/`, '');
    expect(await text(await client.getObject('books', key))).toBe('the edition');
    expect((await client.statObject('books', key)).metaData['content-type']).toBe('application/epub+zip');
    const stored = async () =>
      (await client.listObjectsV2('books', '', true).toArray()).filter(({ name }) => !name.endsWith('.json'));
    const before = await stored();
    await s3.goPublic(release(), context);
    expect([before.length, await stored()]).toEqual([6, before]);
  });

  it.each([
    ['wrong-secret', 'books', 'key'],
    ['only-for-tests', 'absent', 'rejected'],
  ])('reports %s for %s as %s', async (secret, bucket, fault) => {
    await expect(s3.goPublic(release(), at(secret, bucket))).rejects.toMatchObject({
      fault,
      message: expect.not.stringContaining(secret),
    });
  });
});
