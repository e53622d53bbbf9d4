import { expect, it } from '@jest/globals';
import { execa } from 'execa';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describeWith } from '../support/programs.js';
import { scene } from '../support/scene.js';
import { DIST } from '../support/workspace.js';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];
const blocksOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```sh\n(.*?)^```$/gms)].map(([, code]) => code);
/** The API's examples need a server, and have a test of their own. */
const scriptOf = (page) =>
  blocksOf(page)
    .filter((code) => !code.includes('curl '))
    .join('');

describeWith(['bash', 'ffmpeg', 'espeak-ng'], 'the commands in the manual', () => {
  it.each(PAGES.filter(scriptOf))('%s', async (page) => {
    const { user, simulator } = await scene();
    for (const folder of ['.', 'samples']) cpSync('samples', user.path(folder), { recursive: true });
    mkdirSync(user.path('bin'));
    symlinkSync(join(DIST, 'dragoman.js'), user.path('bin/dragoman'));
    const env = {
      PATH: [user.path('bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
      DRAGOMAN_HOME: user.path('home'),
      DRAGOMAN_BASE_URL: simulator.url,
      DRAGOMAN_RELEASE_FOLDER: user.path('site'),
    };
    // A staged release exits 3, which is that example's point.
    const allowStaged = page.endsWith('release.md')
      ? 'dragoman() { command dragoman "$@" || [ $? = 3 ]; }\n'
      : '';
    const { exitCode, stderr } = await execa('bash', ['-ec', allowStaged + scriptOf(page)], {
      cwd: user.path(),
      env,
      extendEnv: false,
      reject: false,
    });
    expect({ exitCode, said: exitCode && stderr }).toEqual({ exitCode: 0, said: 0 });
  });
});

it.each(PAGES)('%s links only to files that exist', (page) => {
  const links = [
    ...readFileSync(page, 'utf8')
      .replace(/`[^`]*`/g, '')
      .matchAll(/\]\((?!https?:|#)([^)#]+)/g),
  ].map(([, path]) => path);
  expect(links.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);
});
