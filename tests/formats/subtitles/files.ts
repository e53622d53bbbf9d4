import { plainText } from '#contracts';
import { readSource } from '#formats';
import { readdirSync, readFileSync } from 'node:fs';

export const FORMAT_IDS = ['srt', 'vtt', 'ass', 'ssa', 'ttml', 'sbv', 'lrc', 'json'];

export const fileOf = (content, name = 'upload') => ({
  name,
  bytes: Buffer.from(content),
  encoding: 'utf-8',
});

/** The first sample of a format. */
export function sampleOf(id) {
  const [name] = readdirSync(`tests/formats/samples/${id}`).sort();
  return fileOf(readFileSync(`tests/formats/samples/${id}/${name}`), name);
}

export const unitsOf = async (source) => (await readSource(source)).document.units;
export const textsOf = async (source) => (await unitsOf(source)).map(({ text }) => text);
export const cuesOf = async (source) =>
  (await unitsOf(source)).map(({ start, end, text }) => [start, end, plainText(text)]);

/** The file with the texts at some unit indexes replaced. */
export async function rewritten(source, replacements, options) {
  const reading = await readSource(source);
  const texts = reading.document.units.map(({ text }, index) => replacements[index] ?? text);
  return Buffer.from(await reading.write(texts, options)).toString();
}
