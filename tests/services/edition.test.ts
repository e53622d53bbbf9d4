import { readSource } from '#formats';
import { expect, it } from '@jest/globals';
import { writeEdition } from '../../services/publish/src/edition.js';

async function edition(name, content, entries, settings) {
  const base = { name, bytes: Buffer.from(content), encoding: 'windows-1252' };
  const units = (await readSource(base)).document.units.map(({ id, checksum }, i) => ({
    unit: id,
    checksum,
    ...entries[i],
  }));
  const { bytes, findings } = await writeEdition(base, { source: { name }, to: 'es', units }, settings);
  expect(findings).toEqual([]);
  return Buffer.from(bytes).toString();
}

const CUE = '1\n00:00:01,000 --> 00:00:03,000\n';

it.each([
  ['a.srt', `${CUE}I don’t know.\n`],
  ['a.txt', 'I don’t know.\n'],
  ['a.md', '# I don’t know.\n'],
  ['a.html', '<!doctype html><html><body><p>I don’t know.</p></body></html>'],
])('shows the mended source in a bilingual %s', async (name, content) => {
  const text = await edition(name, content, [{ text: 'No lo sé.' }], { bilingual: true });
  expect(text).toMatch(/I don’t know\.[^]*No lo sé\./);
});

it('shows what a person heard in a bilingual edition', async () => {
  const entries = [{ text: 'Cuarenta colmenas.', heard: 'Forty hives.' }];
  expect(await edition('a.srt', `${CUE}Four tea hives.\n`, entries, { bilingual: true })).toBe(
    `${CUE}Forty hives.\nCuarenta colmenas.\n`,
  );
});
