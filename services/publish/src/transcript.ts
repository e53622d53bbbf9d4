import { BadInput, outputName, type Job, type Unit } from '#contracts';
import { convert, formatByExtension, readSource, seenText, type Source } from '#formats';
import type { NewFile } from './artifacts.js';

/** In the order of time, since conversion may sort the cues. */
const spoken = (units: readonly Unit[]) =>
  units
    .toSorted((a, b) => a.start! - b.start!)
    .map((unit) => seenText(unit.text, unit))
    .join('');

/** A recording's own words as subtitles and as timed JSON. `heard` holds a person's corrections, by unit. */
export async function transcriptFiles(
  { source, settings, document }: Job,
  base: Source,
  heard = new Map<number, string>(),
): Promise<NewFile[]> {
  const reading = await readSource(base);
  const units = reading.document.units.map((unit, i) => ({ ...unit, text: heard.get(i) ?? unit.text }));
  const settled = { ...base, bytes: await reading.write(units.map(({ text }) => text)) };
  const files: NewFile[] = [];
  const wanted = settings.format ?? reading.document.format;
  for (const id of new Set([wanted, 'json'])) {
    const format = formatByExtension(id)!;
    const written = await convert(settled, format);
    const back = (await readSource(written)).document.units;
    if (spoken(back) !== spoken(units)) {
      throw new BadInput(`The transcript does not read back whole as ${id}; choose another --format.`);
    }
    const name = outputName(source.name, document!.language, format.extensions[0]);
    files.push({
      name,
      role: id === wanted ? 'transcript' : 'words',
      mediaType: format.mediaType,
      bytes: written.bytes,
    });
  }
  return files;
}
