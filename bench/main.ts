// Usage: npm run bench -- [DATA] [SUITE...]
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { book, scale } from './book.js';
import { commands } from './commands.js';
import { corpus } from './corpus.js';
import { fairness, memory, races, scaling, throughput } from './fleet.js';
import { film, shifts } from './film.js';
import { gateway } from './gateway.js';
import { pick } from './pick.js';
import { recording } from './recording.js';
import { startUp, timings } from './timings.js';
import { video } from './video.js';

const SUITES = {
  commands,
  film,
  shifts,
  book,
  scale,
  corpus,
  pick,
  recording,
  video,
  gateway,
  startUp,
  timings,
};

const words = process.argv.slice(2);
const named = words.filter((word) => word in SUITES);
const data = resolve(
  process.env.INIT_CWD ?? '.',
  words.find((word) => !(word in SUITES)) ?? '../shared/data',
);
if (!existsSync(resolve(data, 'subtitles'))) {
  console.error(
    `Usage: npm run bench -- DATA [${Object.keys(SUITES).join('|')}]\nDATA is the folder of test sets that docs/benchmarks.md describes.`,
  );
  process.exit(2);
}
for (const name of named.length > 0 ? named : Object.keys(SUITES)) await SUITES[name](data);
