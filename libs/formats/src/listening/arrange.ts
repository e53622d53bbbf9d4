import { oneLine } from '#contracts';
import { hasWords } from '../text/words.js';
import { classify, type Passage } from './classify.js';
import {
  type Apparatus,
  MOVED,
  type Script,
  type ScriptLine,
  type ScriptSection,
  type UnitFate,
} from './script.js';
import { speakable, speakableUnit } from './speakable.js';
import { appendixIn, headedBy } from './wording.js';

interface Work {
  title?: string;
  author?: string;
  language: string;
  /** Stands for a missing title, and is not spoken. */
  name: string;
}

/** A title page lies within this many lines of the start. */
const OPENING_LINES = 12;

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const announced = (unit: string, text: string): ScriptLine => ({
  unit,
  speaker: 'announcer',
  translation: oneLine(text),
});

function lineOf({ unit, source, onTitlePage }: Passage, text: string): ScriptLine {
  return {
    unit: unit.id,
    speaker: unit.kind === 'heading' || onTitlePage ? 'announcer' : 'narrator',
    ...(source !== undefined && { source: speakable(source).text }),
    translation: unit.kind === 'verse' ? text : oneLine(text),
  };
}

/** Opens with the title and the author, unless the book itself does. */
function announceWork(sections: ScriptSection[], { title, author }: Work): void {
  const opening = sections.flatMap(({ lines }) => lines.slice(0, OPENING_LINES)).slice(0, OPENING_LINES);
  const said = opening.map(({ translation }) => lettersOf(translation));
  const isSaid = (text: string) =>
    said.some((line) => line.length < 3 * text.length + 20 && line.includes(lettersOf(text)));
  if (!title || isSaid(title)) return;
  sections[0]?.lines.unshift(
    announced('title', title),
    ...(author && !isSaid(author) ? [announced('author', author)] : []),
  );
}

function appendixOf(moved: Map<Apparatus, ScriptLine[]>, language: string): ScriptSection[] {
  const lines = MOVED.flatMap((reason) => moved.get(reason) ?? []);
  if (lines.length === 0) return [];
  const word = appendixIn(language);
  return [{ title: word ?? 'Appendix', lines: word ? [announced('appendix', word)].concat(lines) : lines }];
}

/** Sorts the units into chapters and an appendix. `selected` says which of them are wanted at all. */
export function arrange(
  passages: readonly Passage[],
  work: Work,
  selected: (index: number) => boolean,
): { script: Script; fates: UnitFate[] } {
  const found = classify(passages);
  // A plain text's title is its first line, which may be no title at all.
  const isStray =
    !!headedBy(work.title ?? '') ||
    passages.some(({ text }, at) => found[at] === 'watermark' && text === work.title);
  if (isStray) work = { ...work, title: undefined };
  const title = oneLine(work.title ?? work.name);
  const sections: ScriptSection[] = [];
  const moved = new Map<Apparatus, ScriptLine[]>(MOVED.map((reason) => [reason, []]));
  const droppedHeadings = new Set<string>();
  let lastSection: number | undefined;

  /** What is left of a title page, or of a chapter whose heading is left out, has no name of its own. */
  function chapterName({ chapter = '', onTitlePage }: Passage, { speaker }: ScriptLine): string {
    const name = oneLine(speakable(chapter).text);
    return onTitlePage || (speaker === 'narrator' && droppedHeadings.has(lettersOf(name))) ? '' : name;
  }

  function speak(passage: Passage, line: ScriptLine): void {
    const { section = lastSection } = passage.unit;
    const name = sections.length > 0 && section === lastSection ? '' : chapterName(passage, line);
    const repeatsOpening = sections.length === 1 && lettersOf(name) === lettersOf(sections[0]!.title);
    if (sections.length === 0 || (name && !repeatsOpening))
      sections.push({ title: name || title, lines: [] });
    lastSection = section;
    sections.at(-1)?.lines.push(line);
  }

  const fates = passages.flatMap((passage, at): UnitFate | [] => {
    if (!selected(at)) return [];
    const unit = passage.unit.id;
    const { text, removed } = speakableUnit(passage.unit, passage.silent);
    const reason = found[at];
    const appendix = reason && moved.get(reason);
    if (reason && reason !== 'metadata' && reason !== 'navigation' && passage.unit.kind === 'heading')
      droppedHeadings.add(lettersOf(text));
    if (reason && !appendix) return { unit, fate: 'left out', reason, text: passage.text };
    if (!hasWords(text)) return { unit, fate: 'left out', reason: 'nothing to say', text: passage.text };
    const line = lineOf(passage, text);
    if (appendix) appendix.push(line);
    else speak(passage, line);
    const fate = appendix
      ? { fate: 'moved' as const, reason, text: passage.text }
      : { fate: 'spoken' as const };
    return { unit, ...fate, ...(removed.length > 0 && { removed }) };
  });
  const all = sections.concat(appendixOf(moved, work.language));
  announceWork(all, work);
  return { script: { title, author: work.author, language: work.language, sections: all }, fates };
}
