import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { startSimulator } from '../simulator/simulator.js';
import { cueTexts } from '../support/film.js';
import { describeWith } from '../support/programs.js';
import { workspace } from '../support/workspace.js';
import { engineSettings } from './gateway.js';

const FILES = ['README.md', 'docs/api.md'];
const SAMPLE = 'samples/lighthouse.en.srt';

/** The first fenced block of a Markdown file that holds a text. */
function exampleIn(file, mark) {
  const blocks = [...readFileSync(file, 'utf8').matchAll(/^```\w*\n(.*?)^```$/gms)].map(([, code]) => code);
  const found = blocks.find((code) => code.includes(mark));
  if (!found) throw new Error(`${file} has no example with "${mark}".`);
  return found;
}

describe.each(FILES)('%s', (file) => {
  let simulator, user;
  beforeEach(async () => {
    simulator = await startSimulator({ apertium: false });
    user = workspace(engineSettings(simulator));
    cpSync('samples', user.path('samples'), { recursive: true });
  });
  afterEach(() => Promise.all([user.remove(), simulator.close()]));

  /** The program has to end by itself, so one that leaves a handle open fails. */
  async function expectTranslationBy(program, words) {
    const env = { PATH: process.env.PATH, DRAGOMAN_HOME: user.path('home'), ...engineSettings(simulator) };
    await execa(program, words, { cwd: user.path(), env, extendEnv: false, timeout: 90_000 });
    const [source, target] = [SAMPLE, 'lighthouse.es.srt'].map((name) => cueTexts(user.read(name)));
    expect(target).toHaveLength(source.length);
    expect(target).not.toEqual(source);
  }

  describeWith(['curl'], 'with curl', () => {
    it('has an example that works', async () => {
      const { url } = await user.serve();
      await expectTranslationBy('sh', [
        '-ec',
        exampleIn(file, 'curl ').replaceAll('http://127.0.0.1:8737', url),
      ]);
    });
  });

  it('has a library example that works', async () => {
    mkdirSync(user.path('node_modules'));
    symlinkSync(resolve('.'), user.path('node_modules/dragoman'), 'junction');
    await expectTranslationBy(process.execPath, [
      user.write('example.mjs', exampleIn(file, "from 'dragoman'")),
    ]);
  });
});
