import { expect, it } from '@jest/globals';
import { scene } from '../support/scene.js';
import { freePort } from '../support/servers.js';

const closed = `http://127.0.0.1:${await freePort()}`;
const FILES = {
  'empty.srt': '',
  'binary.srt': Buffer.from(Array.from({ length: 4000 }, (_, i) => (i * i) % 251)),
  'notes.xyz': 'Just some words in a file of no known kind.',
  'damaged.srt': '1\n00:00:01,000 --> 00:00:xx\nHello there.\n',
};

it.each([
  ['missing.srt --to nl', /no file missing\.srt/],
  ['empty.srt --to nl', /is empty/],
  ['binary.srt --to nl', /binary file/],
  ['notes.xyz --to nl', /not in a format/],
  ['damaged.srt --to nl', /line 2/i],
  ['film.en.srt --to Elvish', /"Elvish" is not a language/],
  ['film.en.srt --to en', /already in English/],
  ['film.en.srt', /--to es/],
  ['film.en.srt --to nl --max-cost 1', /--price/],
  ['film.en.srt --to nl --engine babel', /not an engine/],
  [`film.en.srt --to nl --base-url ${closed}/v1`, /Could not reach/],
  [`film.en.srt --to nl --server ${closed}`, /Could not reach Dragoman/],
])('refuses "translate %s" in one sentence', async (words, cause) => {
  const { user, engine, simulator } = await scene({ cues: 8 });
  for (const [name, content] of Object.entries(FILES)) user.write(name, content);
  const { status, stderr, stdout } = await user.run(['translate', ...engine, ...words.split(' ')]);
  const said = stderr
    .trim()
    .split('\n')
    .filter((line) => !line.startsWith('Translating '));
  expect({ status, said, stdout, calls: simulator.stats.calls }).toEqual({
    status: 2,
    said: [expect.stringMatching(cause)],
    stdout: '',
    calls: 0,
  });
});
