import { joinTexts, spaceAddresses } from '../text/phrase.js';
import { WORD_JOINER } from '../text/words.js';
import type { Span } from '../xml/tree.js';
import { isSpace, secureEmphasis, tightenEmphasis } from './emphasis.js';
import { escapeHtml, escapeLineStart, escapeMarkdown } from './escape.js';
import { hasRole, type Inline, lone } from './marks.js';
import { isInlineTag } from './tags.js';

interface Printer {
  /** The source of some markup, with its attributes translated. */
  copy: (span: Span) => string;
  /** What starts a new line of the block. Undefined where the block is one line. */
  newLine: string | undefined;
}

const BRACKETED = ['note', 'image', 'link', 'shortcut', 'wiki'] as const;
const SPACE: Inline = { type: 'text', text: ' ' };
const NEW_BREAK = lone('break', { start: 0, end: 0 }, '\n');

function markupOf(piece: Exclude<Inline, { type: 'text' }>, copy: Printer['copy']): string {
  const { open, close = open, suffix = '' } = piece.mark;
  return piece.type === 'close' ? copy(close) + suffix : copy(open);
}

/** Makes breaks of the line ends in text, or spaces of both where there can be none. */
function withBreaks(pieces: readonly Inline[], allowed: boolean): Inline[] {
  // A wiki link works only on one line.
  const lineEnd = allowed && !pieces.some((piece) => hasRole(piece, 'wiki')) ? NEW_BREAK : SPACE;
  return pieces.flatMap((piece): Inline[] => {
    if (piece.type !== 'text') return [hasRole(piece, 'break') && !allowed ? SPACE : piece];
    const lines = piece.text.split('\n').map((text): Inline => ({ type: 'text', text }));
    return lines.flatMap((line, at) => (at ? [lineEnd, line] : [line]));
  });
}

/** Leaves one break of several, and no white space at the edges of a line. */
function trimLines(pieces: readonly Inline[]): Inline[] {
  const trimmed: Inline[] = [];
  let gap: Inline[] = [];
  for (const piece of pieces) {
    if (isSpace(piece)) {
      gap.push(piece);
      continue;
    }
    const lineBreak = gap.find(({ type }) => type === 'lone');
    if (trimmed.length > 0) for (const space of lineBreak ? [lineBreak] : gap) trimmed.push(space);
    trimmed.push(piece);
    gap = [];
  }
  return joinTexts(trimmed);
}

/** Escapes a text for its place between two pieces of markup. */
function printText(text: string, before: Inline | undefined, after: Inline | undefined): string {
  let printed = escapeMarkdown(text);
  if (!before || hasRole(before, 'break')) printed = escapeLineStart(printed);
  if (hasRole(before, ...BRACKETED))
    printed = printed.replace(before?.type === 'open' ? /^\^/ : /^[(:]/, '\\$&');
  if (hasRole(after, ...BRACKETED)) printed = printed.replace(/!$/, '\\!');
  if (hasRole(before, 'template')) printed = printed.replace(/^\}/, '\\}');
  if (hasRole(before, 'math')) printed = printed.replace(/^(?:\w|\\\$)/, ' $&');
  if (hasRole(after, 'math')) printed = printed.replace(/[\w\\$/=]$/, '$& ');
  return after ? printed : printed.replace(/(?<=[ \t])#+$/, '\\$&');
}

/** Whether markup that has moved would now run into its neighbour, or start an HTML block. */
function needsJoiner(pieces: readonly Inline[], printed: readonly string[], at: number): boolean {
  const [markup = '', before = ''] = [printed[at], printed[at - 1]];
  if (pieces[at]?.type === 'text') return false;
  if (/^[`$]/.test(markup) && pieces[at - 1]?.type === 'lone') return before.endsWith(markup.charAt(0));
  const startsLine = at === 0 || hasRole(pieces[at - 1], 'break');
  if (!startsLine || !/^<(?![a-z][\w+.-]*[:@])/i.test(markup)) return false;
  return !isInlineTag(markup) || hasRole(pieces[at + 1], 'break');
}

export function printMarkdown(block: readonly Inline[], { copy, newLine }: Printer): string {
  const spaced = spaceAddresses(block, ({ role }) => role === 'address');
  const pieces = trimLines(tightenEmphasis(withBreaks(spaced, newLine !== undefined)));
  const printed = pieces.map((piece, at) => {
    if (piece.type === 'text') return printText(piece.text, pieces[at - 1], pieces[at + 1]);
    return hasRole(piece, 'break') ? `${markupOf(piece, copy) || '\\'}${newLine}` : markupOf(piece, copy);
  });
  secureEmphasis(pieces, printed);
  return printed.map((each, at) => (needsJoiner(pieces, printed, at) ? WORD_JOINER + each : each)).join('');
}

/** Inside an HTML block, which a blank line would end. */
export function printHtml(pieces: readonly Inline[], copy: Printer['copy']): string {
  const print = (piece: Inline) =>
    piece.type === 'text' ? escapeHtml(piece.text).replaceAll('\n', ' ') : markupOf(piece, copy);
  return pieces
    .map(print)
    .join('')
    .trim()
    .replace(/^(?::|!!!|\[!)/, `${WORD_JOINER}$&`);
}
