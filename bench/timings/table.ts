import { execa } from 'execa';
import { row, timed } from '../harness.js';

/** Units: a tiny input, a usual one, and ten times that. */
export const SIZES = [20, 500, 5000];
const USUAL = 1;
/** Nobody waits for less, however far it is from its floor. */
const NOTICED_SECONDS = 0.1;

const rows = [];
const figure = (value) => value.toFixed(value < 0.1 ? 3 : 2);

export const emptyProcess = async () => (await timed(() => execa(process.execPath, ['-e', '']))).took;

export function heading(title, sizes = SIZES.map((size) => `${size} units`)) {
  console.log();
  row(title, 'growth', sizes.map((size) => size.padEnd(16)).join(''));
}

/** `results` has the seconds and the floor at each of three sizes, or only once if the work has no size. */
export function sizeRow(name, results) {
  const [usual, large] = results.length === 1 ? results : results.slice(USUAL);
  const growth = large && large.took / usual.took;
  const cells = results.map(({ took, floor }) => `${figure(took)} (${figure(floor)})`.padEnd(16));
  if (large) row(name, `${growth.toFixed(1)}x`, cells.join(''), growth <= 10 || large.took < NOTICED_SECONDS);
  else row(name, 'no size', cells.join(''));
  rows.push({ name, ...usual });
}

/** Fails the run if the product has something that the table lacks. */
export function gapRow(what, all, timedNames) {
  const missing = all.filter((name) => !timedNames.includes(name));
  const figure = `${all.length - missing.length} of ${all.length}`;
  const beside = missing.length > 0 ? `none for ${missing.join(', ')}` : 'goal all';
  row(`${what} that have a row`, figure, beside, missing.length === 0);
}

export function worstRows(count) {
  console.log('\nFarthest from their floors, at the usual size');
  const noticed = rows.filter(({ took }) => took >= NOTICED_SECONDS);
  for (const { name, took, floor } of noticed
    .sort((a, b) => b.took / b.floor - a.took / a.floor)
    .slice(0, count))
    row(name, `${(took / floor).toFixed(0)}x`, `${figure(took)} (${figure(floor)})`);
}
