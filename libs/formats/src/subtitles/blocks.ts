import type { Exclusion } from '#contracts';
import { clockTime } from './clock.js';
import { type Cue, JOINER, type Span, type Token, type Track } from './dialect.js';
import { isBlank, type Line, linesOf, unreadableTiming } from './lines.js';
import { spanEdits } from './span-edits.js';

/** SRT, WebVTT and SBV are all blocks of a timing line and text. This is what differs. */
export interface BlockSyntax {
  /** From `timingLine`. */
  timing: RegExp;
  example: string;
  /** Whether a line that `timing` does not match was meant as a timing. */
  isDamaged(line: string, opensBlock: boolean): boolean;
  /** What may name a cue, on the line before its timing. */
  ids: 'none' | 'numbers' | 'any';
  /** The first line of a block that is no cue. */
  aside?: RegExp;
  tokenize(body: string): Token[];
  printTime(time: number): string;
}

interface Block extends Cue {
  body: Span;
  endTime: Span;
  /** Blank lines are missing or astray here, so that a number on its own line would pass for an id. */
  irregular: boolean;
}

const NUMBER = /^\s*\d+\s*$/;

export function timingLine(time: string, between: string, prefix = ''): RegExp {
  return new RegExp(String.raw`^\s*${prefix}(${time})${between}(${time})(?![\w:.,])(.*)$`, 'ds');
}

function parseTime(time: string): number {
  const [, clock = '', fraction] = /^(\d+:\d+(?::\d+)?)(?:\D+(\d+))?$/.exec(time) ?? [];
  return clockTime(clock, fraction);
}

/** The index of the line that names the cue whose timing is at `at`, if any line after `floor` does. */
function idLine(lines: readonly Line[], at: number, floor: number, syntax: BlockSyntax): number | undefined {
  let index = at - 1;
  while (index >= floor && isBlank(lines[index])) index--;
  if (index < floor || syntax.ids === 'none') return undefined;
  const [adjacent, opensBlock] = [index === at - 1, isBlank(lines[index - 1])];
  if (NUMBER.test(lines[index]?.text ?? '')) return adjacent || opensBlock ? index : undefined;
  return syntax.ids === 'any' && adjacent && opensBlock && index > 0 ? index : undefined;
}

/** Refuses the lines between two timings if a cue with a damaged or missing timing hides among them. */
function refuseLostCue(
  lines: readonly Line[],
  { from, to }: Span,
  nextNumber: string | undefined,
  syntax: BlockSyntax,
  name: string,
) {
  for (let at = from; at < to; at++) {
    const above = lines[at - 1]?.text ?? '';
    const followsId = at > from && syntax.ids !== 'none' && isBlank(lines[at - 2]) && NUMBER.test(above);
    const line = lines[at]?.text ?? '';
    const missing = followsId && above.trim() === nextNumber && line.trim() !== '';
    if (missing || syntax.isDamaged(line, followsId || !above.trim())) {
      throw unreadableTiming(name, at + 1, syntax.example);
    }
  }
}

/** The lines of a cue's text: a stray blank line does not end them, and an aside does. */
function bodyLines(
  lines: readonly Line[],
  { from, to }: Span,
  nextNumber: string | undefined,
  syntax: BlockSyntax,
): Span {
  let end = from;
  while (end < to && !(isBlank(lines[end - 1]) && syntax.aside?.test(lines[end]?.text ?? ''))) end++;
  while (end > from && isBlank(lines[end - 1])) end--;
  while (from < end && isBlank(lines[from])) from++;
  // The number of a cue whose timing and text were deleted.
  if (end - from > 2 && isBlank(lines[end - 2]) && lines[end - 1]?.text.trim() === nextNumber)
    for (end--; isBlank(lines[end - 1]);) end--;
  return { from, to: end };
}

/** Keeps the lines of a body from passing for a timing, an id or an aside. */
export function defuse(body: string, syntax: BlockSyntax, irregular = false): string {
  const misleads = (line: string) =>
    syntax.timing.test(line) ||
    syntax.isDamaged(line, irregular) ||
    (irregular && (NUMBER.test(line) || syntax.aside?.test(line)));
  return body
    .split('\n')
    .map((line) => (misleads(line) ? JOINER + line : line))
    .join('\n');
}

export function parseBlocks(text: string, name: string, syntax: BlockSyntax): Track & { header: string } {
  const lines = linesOf(text);
  const timings = lines.flatMap((line, at) => {
    const match = syntax.timing.exec(line.text);
    return match ? [{ at, line, match }] : [];
  });
  // The file's end counts as a timing, so that the number of a cue that was cut off is not taken for text.
  const starts = [...timings.map(({ at }) => at), lines.length + 1];
  const ids = starts.map((at, index) => idLine(lines, at, (starts[index - 1] ?? -1) + 1, syntax));
  const headOf = (index: number) => Math.min(ids[index] ?? starts[index] ?? 0, lines.length);
  const between = ({ from, to }: Span) => (from < to ? text.slice(lines[from]?.from, lines[to - 1]?.to) : '');

  refuseLostCue(lines, { from: 0, to: headOf(0) }, undefined, syntax, name);
  const header = between({ from: 0, to: headOf(0) });
  const asides: string[] = [];
  const cues = timings.map(({ at, line, match }, index): Block => {
    const id = lines[ids[index] ?? -1]?.text.trim() ?? '';
    const region = { from: at + 1, to: headOf(index + 1) };
    const nextNumber = NUMBER.test(id) ? String(Number(id) + 1) : undefined;
    refuseLostCue(lines, region, nextNumber, syntax, name);
    const body = bodyLines(lines, region, nextNumber, syntax);
    asides.push(between({ from: body.to, to: region.to }).trim());
    const raw = between(body);
    const from = lines[body.from]?.from ?? text.length;
    const [, start = '', end = '', settings = ''] = match;
    const endAt = line.from + (match.indices?.[2]?.[0] ?? 0);
    return {
      start: parseTime(start),
      end: parseTime(end),
      settings: `${id}\n${settings}`,
      tokens: syntax.tokenize(raw),
      body: { from, to: from + raw.length },
      endTime: { from: endAt, to: endAt + end.length },
      irregular: body.from > region.from || body.to === starts[index + 1],
    };
  });

  const comments = asides.filter(Boolean);
  const exclusions: Exclusion[] = comments.map((comment) => ({ reason: 'comment', text: comment }));
  if (header.trim()) exclusions.unshift({ reason: 'text before the first cue', text: header.trim() });
  return {
    cues,
    header,
    exclusions,
    surroundings: [header, ...comments].join('\n'),
    edits: (changes) =>
      spanEdits(
        cues,
        changes,
        (time) => syntax.printTime(time),
        (body, cue) => defuse(body, syntax, cue.irregular),
      ),
  };
}
