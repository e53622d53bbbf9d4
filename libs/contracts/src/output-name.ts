import { baseLanguage, knownTag } from './languages.js';

/** `en`, `eng` and `pt-BR` name a file's language; the `No` of `Dr.No` and the `war` of `the.war` do not. */
export function languageInName(name: string): string | undefined {
  const suffix = splitName(splitName(name).stem).extension;
  const tag = /^([a-z]{2,3}|[A-Z]{2,3})([-_]\w{2,4})*$/.test(suffix) ? knownTag(suffix) : undefined;
  return tag && baseLanguage(tag).length === 2 ? tag : undefined;
}

export function splitName(name: string): { stem: string; extension: string } {
  const dot = name.lastIndexOf('.');
  return dot > 0
    ? { stem: name.slice(0, dot), extension: name.slice(dot + 1) }
    : { stem: name, extension: '' };
}

/** The extension of an output whose source cannot be written back: a PDF becomes an EPUB. */
export function rebuiltExtension(sourceName: string): string | undefined {
  return splitName(sourceName).extension.toLowerCase() === 'pdf' ? 'epub' : undefined;
}

/** Matroska takes any picture and sound as they are. */
export function videoExtension(sourceName: string): string {
  return splitName(sourceName).extension.toLowerCase() === 'mp4' ? 'mp4' : 'mkv';
}

/** What sets the files of a part apart from those of the whole work. */
export const sectionMark = (section: string) => `section-${section}`;

/** `ep.en.srt` in Spanish is `ep.es.srt`. The result is never the source's own name. */
export function outputName(
  sourceName: string,
  language: string,
  newExtension?: string,
  section?: string,
): string {
  const { stem, extension } = splitName(sourceName);
  const named = (start: string) =>
    [start, section && sectionMark(section), language, newExtension ?? extension].filter(Boolean).join('.');
  const name = named(language && languageInName(sourceName) ? splitName(stem).stem : stem);
  return name.toLowerCase() === sourceName.toLowerCase() ? named(stem) : name;
}
