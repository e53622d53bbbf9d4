import { readSource } from '#formats';
import { flattenCue } from '#quality/subtitles/index';
import { readFile } from 'node:fs/promises';

const oneLine = ({ kind, text }) => (kind === 'cue' ? flattenCue(text) : text);
const keyOf = (text = '') => text.replace(/\s+/g, ' ').trim();

async function unitsOf(path) {
  return (await readSource({ name: path, bytes: await readFile(path) })).document.units;
}

/** Looks lines up in two files with the same units. A line that occurs twice is told apart by its neighbours. */
export async function loadPairs(sourcePath, targetPath) {
  const [sourceUnits, targetUnits] = await Promise.all([unitsOf(sourcePath), unitsOf(targetPath)]);
  // An empty cue is no unit, so files that differ by one are paired by time.
  const byStart = new Map(targetUnits.map((unit) => [unit.start, unit]));
  const sameCount = sourceUnits.length === targetUnits.length;
  if (!sameCount && byStart.has(undefined))
    throw new Error('The two files of --pairs must have the same units.');
  const targets = sourceUnits.map((unit, i) => (sameCount ? targetUnits[i] : byStart.get(unit.start)));
  const sources = sourceUnits.map((unit) => keyOf(oneLine(unit)));
  const places = new Map();
  sources.forEach((source, i) => targets[i] && places.set(source, [...(places.get(source) ?? []), i]));

  const lookUp = (line, before, after) => {
    const fit = (i) => Number(sources[i - 1] === keyOf(before)) + Number(sources[i + 1] === keyOf(after));
    const [best] = (places.get(keyOf(line)) ?? []).toSorted((a, b) => fit(b) - fit(a));
    return best === undefined ? undefined : oneLine(targets[best]);
  };
  const keeps = (name) =>
    sources.every((source, i) => !source.includes(name) || keyOf(targets[i]?.text).includes(name));
  return Object.assign(lookUp, { keeps });
}
