import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workspace } from '../tests/support/workspace.js';
import {
  bareClient,
  estimateRow,
  linesOfFile,
  percent,
  requestsOf,
  row,
  runJob,
  seconds,
  withSimulator,
} from './harness.js';

const LATENCY = { latency: 1000, perToken: 1000 / 60, maxInFlight: 128, auditFaults: 0.03 };
const bookIn = (data) => join(data, 'books/epub/moby-dick.epub');

/** Moby-Dick beside the fastest existing tool's schedule: 4,000 characters a request, 30 in flight. */
export async function book(data) {
  const lines = await linesOfFile(bookIn(data));
  await withSimulator(LATENCY, lines, 'es', async (simulator) => {
    simulator.reset();
    const baseline = await bareClient(simulator, requestsOf(lines, { characters: 4000 }), 30, 'es');
    const floor = simulator.stats.latencyMs / 128_000;
    const beside = (took) =>
      `baseline ${seconds(baseline)}, ${(baseline / took).toFixed(2)} times as fast; floor ${seconds(floor)}`;
    const fast = await runJob(simulator, bookIn(data), 'es');
    row('Moby-Dick, fast', seconds(fast.took), beside(fast.took), fast.took <= baseline / 2);
    const overhead = fast.promptTokens / countTokens(lines.join('\n')) - 1;
    row('Moby-Dick, prompt overhead', percent(overhead), 'goal 30%', overhead <= 0.3);
    const standard = await runJob(simulator, bookIn(data), 'es', { preset: 'standard' });
    row('Moby-Dick, standard', seconds(standard.took), beside(standard.took), standard.took <= baseline);
    for (const run of [fast, standard]) estimateRow('Moby-Dick', run);
  });
}

/** The book with each chapter ten times, and a word in every paragraph that makes it new. */
function tenfold(bytes) {
  const members = unzipSync(bytes);
  const opfName = Object.keys(members).find((name) => name.endsWith('.opf'));
  const chapters = Object.keys(members).filter((name) => /chapter_\d+\.xhtml$/.test(name));
  const copies = ['Again', 'Once more', 'Later', 'Next', 'Then', 'Still', 'Soon', 'Now', 'At last'].flatMap(
    (word, copy) =>
      chapters.map((name, i) => {
        const href = `copy${copy}_${i}.xhtml`;
        members[name.replace(/[^/]+$/, href)] = strToU8(
          Buffer.from(members[name]).toString().replaceAll('<p>', `<p>${word}: `),
        );
        return href;
      }),
  );
  const items = copies
    .map((href) => `<item id="${href}" href="${href}" media-type="application/xhtml+xml"/>`)
    .join('');
  const spine = copies.map((href) => `<itemref idref="${href}"/>`).join('');
  members[opfName] = strToU8(
    Buffer.from(members[opfName])
      .toString()
      .replace('</manifest>', `${items}</manifest>`)
      .replace('</spine>', `${spine}</spine>`),
  );
  return zipSync({ ...members, mimetype: [members.mimetype, { level: 0 }] });
}

/** The product's own time and memory, with a simulator that answers at once. */
export async function scale(data) {
  const shelf = workspace();
  const longer = shelf.path(shelf.write('tenfold.epub', tenfold(readFileSync(bookIn(data)))));
  const runs = [];
  for (const file of [bookIn(data), longer]) {
    runs.push(
      await withSimulator({ apertium: false }, await linesOfFile(file), 'es', (simulator) =>
        runJob(simulator, file, 'es'),
      ),
    );
  }
  await shelf.remove();
  const [one, ten] = runs;
  row(
    'Moby-Dick, no latency',
    seconds(one.took),
    `${Math.round(one.megabytes)} MB; goal 20 s and 700 MB`,
    one.took <= 20 && one.megabytes <= 700,
  );
  const [time, memory] = [ten.took / one.took, ten.megabytes / one.megabytes];
  row(
    'ten times as long',
    seconds(ten.took),
    `${time.toFixed(1)} times the time, ${memory.toFixed(2)} times the memory; goal 11 and 2`,
    time <= 11 && memory <= 2,
  );
}
