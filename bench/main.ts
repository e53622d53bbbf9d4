// Usage: npm run bench -- [DATA] [SUITE...]
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { book, scale } from './book.js';
import { commands } from './commands.js';
import { corpus } from './corpus.js';
import { film, shifts } from './film.js';
import { fairness, memory, races, scaling, throughput } from './fleet.js';
import { gateway } from './gateway.js';
import { pages } from './pages.js';
import { pick } from './pick.js';
import { recording } from './recording.js';
import { startUp, TIMING_PARTS, timings } from './timings.js';
import { video } from './video.js';

const ON_DATA = { commands, film, shifts, book, scale, corpus, pick, recording };
const ON_THEIR_OWN = {
  startUp,
  timings,
  video,
  gateway,
  pages,
  races,
  scaling,
  fairness,
  throughput,
  memory,
};
const SUITES = { ...ON_DATA, ...ON_THEIR_OWN };
const BY_NAME = { ...SUITES, ...TIMING_PARTS };

const words = process.argv.slice(2);
const named = words.filter((word) => word in BY_NAME);
const [data, ...unknown] = words
  .filter((word) => !(word in BY_NAME))
  .map((word) => resolve(process.env.INIT_CWD ?? '.', word));
const usable = data ? existsSync(resolve(data, 'subtitles')) : !named.some((name) => name in ON_DATA);
if (!usable || unknown.length > 0) {
  console.error(`Usage: npm run bench -- [DATA] [SUITE...]
DATA is the folder of test sets that docs/benchmarks.md describes.
Suites that need it: ${Object.keys(ON_DATA).join(' ')}
Others: ${Object.keys(ON_THEIR_OWN).join(' ')}
Parts of timings: ${Object.keys(TIMING_PARTS).join(' ')}`);
  process.exit(2);
}
for (const name of named.length > 0 ? named : Object.keys(data ? SUITES : ON_THEIR_OWN))
  await BY_NAME[name](data);
