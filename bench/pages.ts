import { Client } from '#client';
import { writeTmx } from '#formats/interchange/index';
import { fileOf, film, OPERATOR_KEY } from '../tests/api/gateway.js';
import { invented, sentences } from '../tests/support/film.js';
import { DESKTOP } from '../tests/web/browser.js';
import { openOffice } from '../tests/web/office.js';
import { copyJobs, withCluster } from './cluster.js';
import { median, row } from './harness.js';

const OPENINGS = 3;
const GOAL_MS = 1000;
const ROWS = 'tbody tr';

const number = (count) => count.toLocaleString('en');

/** Runs in the page, whose clock starts with the navigation. */
function noteWhenShown(content) {
  window.shown = (async () => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(content) || document.querySelector('.loading'));
    // A timer set within a frame fires once that frame is painted.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  })();
}

/** Milliseconds until `content` is painted and nothing is loading, in a window with an empty cache. */
async function open({ browser, key }, url, content) {
  const context = await browser.newContext(DESKTOP);
  try {
    if (key) await context.request.post(new URL('/v1/session', url).href, { data: { key } });
    const page = await context.newPage();
    await page.addInitScript(noteWhenShown, content);
    await page.goto(url, { waitUntil: 'commit' });
    await page.locator(content).first().waitFor({ state: 'attached' });
    return await page.evaluate('window.shown');
  } finally {
    await context.close();
  }
}

/** The floor is opened among the page's own openings, so that both meet the same load. */
async function time(site, name, route, content) {
  const times = [];
  let floor;
  for (let i = 0; i < OPENINGS; i++) {
    times.push(await open(site, new URL(`/#/${route}`, site.url).href, content));
    floor ??= await open(site, new URL('/hello', site.url).href, 'h1');
  }
  const slowest = Math.max(...times);
  row(
    name,
    `${median(times).toFixed(0)} ms`,
    `slowest ${slowest.toFixed(0)} ms; empty page ${floor.toFixed(0)} ms; goal under 1 s`,
    median(times) < GOAL_MS,
  );
}

async function fixedPages(office) {
  await time(office, 'First run', '', '.engine');
  await time(office, 'New translation', 'new', 'option[value=audiobook]');
  await time(office, 'Engines', 'engines', '.engine');
  await time(office, 'Proposals', 'proposals', '.empty');
  await time(office, 'Profiles', 'profiles', '.tile');
  await time(office, 'A profile', 'profiles/audiobook', 'textarea');
  const { id } = await office.translated('essay.md', sentences(20).join('\n\n'), {
    title: 'An Essay',
    author: 'Anonymous',
    release: 'folder',
  });
  await time(office, 'Release', `jobs/${id}/release`, '.file');
}

async function jobPages(office) {
  for (const units of [100, 1000, 10_000]) {
    const book = sentences(units, units).join('\n\n');
    const { id } = await office.translated('book.md', book, { project: 'books' });
    await time(office, `A job of ${number(units)} units`, `jobs/${id}`, '.pairs li');
    await time(office, `Review of ${number(units)} units`, `jobs/${id}/review/nl?show=all`, '.editor');
  }
}

async function libraryPages(office) {
  const project = office.client.project();
  const pair = { from: 'en', to: 'nl' };
  for (const size of [100, 1000, 10_000]) {
    const terms = Array.from({ length: size }, (_, i) => ({ source: `Harbour ${i}`, target: `Haven ${i}` }));
    await project.addTerms({ ...pair, terms });
    await time(office, `Glossary of ${number(size)} terms`, 'glossary', ROWS);
  }
  // Each import holds the one before it, so the memory has just that many entries.
  const sources = sentences(100_000);
  const entries = invented(sources).map((target, i) => ({ ...pair, source: sources[i], target }));
  for (const size of [1000, 10_000, 100_000]) {
    await project.import('memory', fileOf('memory.tmx', writeTmx(entries.slice(0, size))));
    await time(office, `Memory of ${number(size)} entries`, 'memory', ROWS);
  }
}

/** In distributed mode, whose database can be filled from outside. */
const listPages = (browser) =>
  withCluster(async (cluster, database) => {
    const { url } = await cluster.serve();
    const client = new Client({ url, key: OPERATOR_KEY });
    await client.watch((await client.submit(film(), { to: 'nl' })).id);
    await time({ browser, url }, 'Sign-in', '', '[type=password]');
    const site = { browser, url, key: OPERATOR_KEY };
    let jobs = 1;
    for (const size of [1000, 10_000, 100_000]) {
      await copyJobs(database, jobs + 1, size);
      jobs = size;
      await time(site, `List of ${number(size)} jobs`, '', '.job-row');
      await time(site, `Spending of ${number(size)} jobs`, 'spending', ROWS);
    }
  });

/** Every page of the web app, in Chromium. */
export async function pages() {
  const office = await openOffice({ DRAGOMAN_RELEASE_FOLDER: 'site' });
  try {
    await fixedPages(office);
    await jobPages(office);
    await libraryPages(office);
    await listPages(office.browser);
  } finally {
    await office.close();
  }
}
