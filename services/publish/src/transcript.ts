import { BadInput, outputName, type Job } from '#contracts';
import { convert, formatByExtension, readSource, seenText, type Source } from '#formats';
import type { NewFile } from './artifacts.js';

/** A recording's own words as subtitles and as timed JSON. `heard` holds a person's corrections, by unit. */
export async function transcriptFiles(
  { source, settings, document }: Job,
  base: Source,
  heard = new Map<number, string>(),
): Promise<NewFile[]> {
  const reading = await readSource(base);
  const texts = reading.document.units.map(({ text }, unit) => heard.get(unit) ?? text);
  const settled = { ...base, bytes: await reading.write(texts) };
  const files: NewFile[] = [];
  for (const id of new Set([settings.format!, 'json'])) {
    const format = formatByExtension(id)!;
    const written = await convert(settled, format);
    const back = (await readSource(written)).document.units;
    if (
      back.map((unit) => seenText(unit.text, unit)).join('') !== texts.map((text) => seenText(text)).join('')
    ) {
      throw new BadInput(`The transcript does not read back whole as ${id}; choose another --format.`);
    }
    const name = outputName(source.name, document!.language, format.extensions[0]);
    files.push({
      name,
      role: id === settings.format ? 'transcript' : 'words',
      mediaType: format.mediaType,
      bytes: written.bytes,
    });
  }
  return files;
}
