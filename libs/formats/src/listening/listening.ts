import { BadInput, counted, type Document, plainText } from '#contracts';
import { parse } from 'node:path';
import type { Reading, Source } from '../format.js';
import { detectFormat, readSource } from '../registry.js';
import { arrange } from './arrange.js';
import { markEpub, markHtml, type Marking } from './markup.js';
import type { ListeningReport, Script, UnitFate } from './script.js';

interface ListeningOptions {
  /** For a translation: the plain text of each unit's source, by unit index. */
  sources?: readonly string[];
  /** These three override what the file declares. */
  language?: string;
  title?: string;
  author?: string;
  /** Which units to take, where only part of a volume is wanted. */
  selected?: (index: number) => boolean;
}

const GUTENBERG_PREFIX = /^The Project Gutenberg e-?(?:book|text)(?: of|,) /i;

async function readEdition(edition: Source): Promise<Reading> {
  const refusal = new BadInput(
    `${edition.name} is not a book or a document, so it cannot be narrated; give an EPUB, Word, PDF, HTML, Markdown or text file.`,
  );
  let family;
  try {
    ({ family } = detectFormat(edition));
  } catch (error) {
    throw edition.bytes.length > 0 && error instanceof BadInput ? refusal : error;
  }
  if (family !== 'document') throw refusal;
  return readSource(edition);
}

async function markingsOf(file: Source, document: Document): Promise<Marking[]> {
  const { format } = document;
  if (format === 'epub' || format === 'pdf') return markEpub(file, document);
  if (format === 'docx') return (await import('./word-parts.js')).markDocx(file);
  return format === 'html' ? markHtml(file) : [];
}

/** The edition as it is to be heard, and what became of each of its units. */
export async function listeningText(
  edition: Source,
  options: ListeningOptions = {},
): Promise<{ script: Script; report: ListeningReport }> {
  const { document, rebuilt } = await readEdition(edition);
  const {
    sources,
    selected = () => true,
    language = document.language,
    title = document.title,
    author = document.author,
  } = options;
  if (!language)
    throw new BadInput(`${edition.name} does not say what language it is in; name it with --from.`);
  if (sources && sources.length !== document.units.length) {
    const counts = `${counted(document.units.length, 'unit')} and its source ${sources.length}`;
    throw new BadInput(
      `${edition.name} has ${counts}; narrate an edition in one language and in the source's own format.`,
    );
  }
  const markings = await markingsOf(rebuilt ?? edition, document);
  const passages = document.units.map((unit, at) => ({
    ...markings[at],
    unit,
    text: plainText(unit.text, unit.shown).trim(),
    source: sources?.[at],
    chapter: document.sections[unit.section ?? -1]?.title,
  }));
  const work = {
    title: title?.replace(GUTENBERG_PREFIX, '').trim() || undefined,
    author,
    language,
    name: parse(edition.name).name,
  };
  const { script, fates } = arrange(passages, work, selected);
  if (script.sections.length === 0)
    throw new BadInput(`${edition.name} has no text to speak; check it with "dragoman inspect".`);
  const count = (wanted: UnitFate['fate']) => fates.filter(({ fate }) => fate === wanted).length;
  const counts = {
    units: fates.length,
    spoken: count('spoken'),
    moved: count('moved'),
    leftOut: count('left out'),
  };
  return { script, report: { counts, units: fates, outsideUnits: document.exclusions } };
}
