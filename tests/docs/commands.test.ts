import { expect, it } from '@jest/globals';
import { execa } from 'execa';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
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

/** An example that waits for a person exits 3, which is its point. */
const MAY_WAIT = 'dragoman() { command dragoman "$@" || [ $? = 3 ]; }\n';
/** What a page's examples take for granted. */
const PRELUDES = {
  'release.md': MAY_WAIT,
  'subtitles.md': `mkdir "Season 1"; cp lighthouse.en.srt "Season 1"
    printf 'en,es,fr,de\\nlighthouse,faro,phare,Leuchtturm' > terms.csv\n`,
  'speech.md': `espeak-ng -w talk.wav 'Good morning. Today we will talk about the history of the sea.'
    ffmpeg -v error -f lavfi -i color=s=64x64 -i talk.wav -shortest lecture.mp4\n${MAY_WAIT}`,
};

describeWith(['bash', 'ffmpeg', 'espeak-ng', 'pocketsphinx_continuous'], 'the commands in the manual', () => {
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
    const prelude = PRELUDES[basename(page)] ?? '';
    const { exitCode, stderr } = await execa('bash', ['-ec', prelude + scriptOf(page)], {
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
