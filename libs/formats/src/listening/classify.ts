import { oneLine, type Unit } from '#contracts';
import { markBoilerplate } from '../text/gutenberg.js';
import { endsSentence } from '../text/headings.js';
import type { Marking } from './markup.js';
import type { Apparatus } from './script.js';
import { headedBy, wordedAs } from './wording.js';

/** A unit with all that is known of it. */
export interface Passage extends Marking {
  unit: Unit;
  /** As a reader sees it. */
  text: string;
  source?: string;
  /** The title of the chapter that it is in. */
  chapter?: string;
}

const LONGEST_ENTRY = 200;
const COLUMN_HEAD = /^(?:\p{L}|(?:chap(?:ter|\.)\s*)?(?:page)?)$/iu;
/** By a chapter's number at its start, or a page's at its end. */
const NUMBERED = /^(?:\p{L}+ )?(?:\d+|[IVXLC]+)[.:]|\d\.?$/u;

/** A translation is judged by its source too, since it may word a notice in any way. */
function judged(judge: (text: string) => Apparatus | undefined, { source, text }: Passage) {
  return (source === undefined ? undefined : judge(source)) ?? judge(text);
}

function gutenbergBoilerplate(passages: readonly Passage[]): boolean[] {
  const lines = passages.flatMap(({ source, text }) => [oneLine(source ?? text), '']);
  return markBoilerplate(lines.map((text) => ({ indent: '', text, tail: '' }))).filter(
    (_, at) => at % 2 === 0,
  );
}

function openingWords({ text }: Passage): string {
  const [line = ''] = text.slice(0, 60).toLowerCase().split('\n');
  return (line.match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, 2).join(' ');
}

function isProse(passage: Passage | undefined): boolean {
  return !!passage?.text.split('\n').some((line) => line.length > LONGEST_ENTRY);
}

/** A list of contents runs for as long as each unit shows a sign of being an entry, so doubt leaves text in. */
function contentsEnd(passages: readonly Passage[], from: number, lastOpenings: Map<string, number>): number {
  function isEntry(passage: Passage, at: number): boolean {
    const { text, unit, apparatus } = passage;
    if (apparatus || unit.kind === 'cell' || unit.kind === 'attribute') return true;
    if (isProse(passage)) return false;
    const recurs = (lastOpenings.get(openingWords(passage)) ?? 0) > at;
    // In plain text an entry can look like a heading. An index has a letter for each of its own.
    if (unit.kind === 'heading') return (recurs || COLUMN_HEAD.test(text)) && !isProse(passages[at + 1]);
    const signs = [recurs, !endsSentence(text), COLUMN_HEAD.test(text) || NUMBERED.test(text)];
    return signs.filter(Boolean).length >= 2;
  }
  let at = from + 1;
  while (at < passages.length && isEntry(passages[at]!, at)) at++;
  return at;
}

/** Up to the next heading; or, where the heading is a chapter's own, to the end of the chapter. */
function blockEnd(passages: readonly Passage[], from: number): number {
  const { unit, text, chapter } = passages[from]!;
  const isChapter = oneLine(text).toLowerCase() === chapter?.toLowerCase();
  const belongs = (next: Unit) => (isChapter ? next.section === unit.section : next.kind !== 'heading');
  let at = from + 1;
  while (at < passages.length && belongs(passages[at]!.unit)) at++;
  return at;
}

/** What each unit is; undefined for the work's running text. */
export function classify(passages: readonly Passage[]): (Apparatus | undefined)[] {
  const boilerplate = gutenbergBoilerplate(passages);
  const found = passages.map((passage, at): Apparatus | undefined => {
    const { kind } = passage.unit;
    if (kind === 'attribute') return kind;
    if (passage.apparatus) return passage.apparatus;
    return boilerplate[at] ? 'licence' : kind === 'note' ? kind : judged(wordedAs, passage);
  });
  const lastOpenings = new Map<string, number>();
  passages.forEach((passage, at) => {
    if (!found[at]) lastOpenings.set(openingWords(passage), at);
  });
  passages.forEach((passage, from) => {
    const subject = found[from] ? undefined : judged(headedBy, passage);
    // Many books set the word "Contents" as a plain paragraph.
    if (!subject || (passage.unit.kind !== 'heading' && subject !== 'contents')) return;
    if (passage.unit.kind === 'cell') return;
    const end = subject === 'contents' ? contentsEnd(passages, from, lastOpenings) : blockEnd(passages, from);
    for (let at = from; at < end; at++) found[at] ??= subject;
  });
  return found;
}
