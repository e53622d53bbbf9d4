import { findTarget } from '#providers/delivery/index';
import { expect, it } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startScripted } from '../../stand-ins/archive-and-youtube.js';
import { describeWith } from '../../support/programs.js';
import { delivery, failure, file, POST, release, scratch } from './releases.js';

const target = findTarget('git');
const TOKEN = 'ghp_onlyForTests';
const AUTHORIZATION = `Basic ${btoa(`x-access-token:${TOKEN}`)}`;

function repository() {
  const folder = scratch();
  const run = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=Owner', '-c', 'user.email=owner@example.org', ...args], {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const git = (...args) => run(folder, ...args);
  git('init', '--bare', '--initial-branch=trunk');
  git('config', 'uploadpack.allowFilter', 'true');
  return {
    folder,
    git,
    subjects: () => git('log', '--format=%s', '--all').split('\n'),
    commit(path, content) {
      const clone = scratch();
      run(clone, 'clone', folder, '.');
      mkdirSync(dirname(join(clone, path)), { recursive: true });
      writeFileSync(join(clone, path), content);
      run(clone, 'add', '.');
      run(clone, 'commit', '-m', `Write ${path}`);
      run(clone, 'push', 'origin', 'HEAD:trunk');
    },
  };
}

/** Git's own HTTP backend, behind a token. */
async function overHttp({ folder }, test) {
  const server = await startScripted(({ method, url, headers, body }) => {
    if (headers.authorization !== AUTHORIZATION)
      return { status: 401, headers: { 'www-authenticate': 'Basic realm="git"' } };
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'],
      REMOTE_USER: 'owner',
      REQUEST_METHOD: method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: headers['content-type'],
    };
    const { stdout } = spawnSync('git', ['http-backend'], { env, input: body });
    const end = stdout.indexOf('\r\n\r\n');
    return {
      headers: { 'content-type': /Content-Type: (.*)/.exec(stdout.subarray(0, end))[1] },
      body: stdout.subarray(end + 4),
    };
  });
  const settings = {
    DRAGOMAN_GIT_URL: server.url,
    DRAGOMAN_GIT_TOKEN: TOKEN,
    DRAGOMAN_TRUSTED_ORIGINS: server.url,
  };
  await test(server, settings).finally(server.close);
}

const RELEASED = 'Release 2020-01-02-on-old-age';

describeWith(['git'], 'the git target', () => {
  it('makes one commit in an empty repository, with no word of the title for a forge to act on', async () => {
    const remote = repository();
    const publish = () =>
      target.goPublic(
        release({ title: '[skip ci] fixes #1' }),
        delivery({ DRAGOMAN_GIT_URL: remote.folder }),
      );
    await publish();
    await publish();
    expect(remote.subjects()).toEqual([RELEASED]);
    const assets = 'assets/releases/2020-01-02-on-old-age';
    expect(remote.git('ls-tree', '-r', '--name-only', 'trunk').split('\n')).toEqual([
      `_posts/${POST}`,
      `${assets}/Old-Age.en.epub`,
      `${assets}/cover.jpg`,
    ]);
  });

  it('makes the branch that is named, and zips an edition that Jekyll would run', async () => {
    const remote = repository();
    const settings = { DRAGOMAN_GIT_URL: remote.folder, DRAGOMAN_GIT_BRANCH: 'gh-pages' };
    await target.goPublic(
      release({ files: [file('edition', 'book.md', '---\n---\n{% broken')] }),
      delivery(settings),
    );
    expect(remote.git('ls-tree', '-r', '--name-only', 'gh-pages')).toContain('/book.md.zip');
  });

  it('does not replace a post of the same name from elsewhere', async () => {
    const remote = repository();
    remote.commit(`_posts/${POST}`, 'Mine');
    await expect(target.goPublic(release(), delivery({ DRAGOMAN_GIT_URL: remote.folder }))).rejects.toThrow(
      'already holds',
    );
  });

  it('keeps the commit of someone who pushes in between', () => {
    const remote = repository();
    remote.commit('index.md', 'Home');
    return overHttp(remote, async (server, settings) => {
      const held = server.hold(/service=git-receive-pack/);
      const first = failure(target.goPublic(release(), delivery(settings)));
      await held.reached;
      remote.commit('about.md', 'About');
      held.release();
      expect((await first).fault).toBe('passing');
      await target.goPublic(release(), delivery(settings));
      expect(remote.subjects()).toEqual([RELEASED, 'Write about.md', 'Write index.md']);
      expect(remote.git('show', 'trunk:index.md', 'trunk:about.md')).toBe('HomeAbout');
      remote.git('fsck', '--strict');
    });
  });

  it('does not commit again after a lost reply, though the owner has edited the post since', () => {
    const remote = repository();
    return overHttp(remote, async (server, settings) => {
      server.drop(/^POST \/git-receive-pack/, { after: true });
      await failure(target.goPublic(release(), delivery(settings)));
      remote.commit(`_posts/${POST}`, 'Edited');
      await target.goPublic(release(), delivery(settings));
      expect(remote.subjects()).toEqual([`Write _posts/${POST}`, RELEASED]);
    });
  });

  it.each([
    'Permission to press/blog.git denied to reader.',
    'The key you are authenticating with has been marked as read only.',
    'Write access to repository not granted.',
  ])('blames the key when SSH says: %s', async (said) => {
    // A script takes the place of ssh, so nothing is dialled.
    process.env.GIT_SSH_COMMAND = `echo 'ERROR: ${said}' >&2; false`;
    const error = await failure(
      target.goPublic(release(), delivery({ DRAGOMAN_GIT_URL: 'git@127.0.0.1:press/blog.git' })),
    );
    delete process.env.GIT_SSH_COMMAND;
    expect(error).toMatchObject({ fault: 'key', message: expect.stringContaining(said) });
  });

  it('keeps the token out of errors, and from an origin that is not trusted', () =>
    overHttp(repository(), async (server, settings) => {
      await expect(
        target.goPublic(release(), delivery({ DRAGOMAN_GIT_URL: server.url, GITHUB_TOKEN: TOKEN })),
      ).rejects.toMatchObject({ fault: 'key' });
      expect(server.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
      server.answer(/./, {
        status: 403,
        headers: { 'content-type': 'text/plain' },
        body: `Refused ${TOKEN} ${AUTHORIZATION}`,
      });
      const { fault, message } = await failure(target.goPublic(release(), delivery(settings)));
      expect([fault, message]).toEqual(['key', expect.stringContaining('Refused [key] Basic [key]')]);
    }));
});

it.each([
  ['https://github.com/Press/blog.git', 'https://press.github.io/blog'],
  ['git@github.com:press/press.github.io.git', 'https://press.github.io'],
])('knows where GitHub Pages serves %s', async (url, site) => {
  expect(await target.address(release(), delivery({ DRAGOMAN_GIT_URL: url }))).toBe(
    `${site}/2020/01/02/on-old-age.html`,
  );
});

it('refuses a token in the URL without repeating it', () => {
  expect(() => target.check({ DRAGOMAN_GIT_URL: `https://${TOKEN}@github.com/press/blog` })).toThrow(
    /^DRAGOMAN_GIT_URL holds a user name or password; take it out, and set DRAGOMAN_GIT_TOKEN\.$/,
  );
});
