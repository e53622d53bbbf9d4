import { BadInput, counted } from '#contracts';
import type { Format, Reading, Source } from './format.js';
import { withMends } from './mend/source.js';
import { exclusionsOf, lostUnits } from './proof.js';
import { detectFormat, formatByExtension, formats, readSource } from './registry.js';

export function checkConvertible(name: string, from: string, to: string): void {
  const { family } = formatByExtension(from)!;
  if (formatByExtension(to)?.family === family) return;
  const kin = formats.flatMap((format) => (format.family === family && format.id !== 'pdf' ? format.id : []));
  throw new BadInput(`${name} cannot become ${to}; choose one of ${kin.join(', ')}.`);
}

/** The file in another format of its family, or built anew in its own. `language` overrides what it declares. */
export async function convert(file: Source, to: Format, language?: string): Promise<Source> {
  const from = detectFormat(file);
  checkConvertible(file.name, from.id, to.id);
  const source = await withMends(file);
  const made = { name: `${source.name}.${to.extensions[0]}`, encoding: 'utf-8' };
  if (to.family === 'subtitles') {
    const { convertSubtitles } = await import('./subtitles/index.js');
    return { ...made, bytes: await convertSubtitles(source, to.id) };
  }
  const [reader, writer] = await Promise.all([from.load(), to.load()]);
  const structure = await reader.toStructure!(source);
  return { ...made, bytes: await writer.fromStructure!({ ...structure, ...(language && { language }) }) };
}

/** Reads a tangled EPUB or DOCX by building it anew from its text and structure. */
export async function readTextFirst(source: Source): Promise<Reading> {
  const format = detectFormat(source);
  if (format.id !== 'epub' && format.id !== 'docx') return readSource(source);
  const rebuilt = await convert(source, format);
  const reading = await readSource(rebuilt);
  const lost = await lostUnits(rebuilt, (await readSource(source)).document.units);
  const notices = [
    'The file was rebuilt from its text and structure, so its own styles, page headers, charts and diagrams are gone.',
    ...(lost.length > 0
      ? [`The rebuild lacks ${counted(lost.length, 'unit')} of running text, listed among the exclusions.`]
      : []),
  ];
  const { document } = reading;
  return {
    ...reading,
    rebuilt,
    document: {
      ...document,
      exclusions: document.exclusions.concat(exclusionsOf(lost, 'lost in the rebuild')),
      notices: document.notices.concat(notices),
    },
  };
}
