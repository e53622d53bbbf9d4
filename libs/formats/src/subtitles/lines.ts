import { BadInput } from '#contracts';
import type { Span } from './dialect.js';

export interface Line extends Span {
  text: string;
}

/** CR CR LF is what a Windows file becomes when it is converted to Windows line ends once more. */
export const LINE_END = /\r{0,2}\n|\r/g;

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let from = 0;
  for (const { 0: ending, index: to } of text.matchAll(LINE_END)) {
    lines.push({ from, to, text: text.slice(from, to) });
    from = to + ending.length;
  }
  lines.push({ from, to: text.length, text: text.slice(from) });
  return lines;
}

export function lineEndOf(text: string): string {
  return new RegExp(LINE_END.source).exec(text)?.[0] ?? '\n';
}

/** Beyond the file's ends, lines are blank too. */
export function isBlank(line: Line | undefined): boolean {
  return !line?.text.trim();
}

export function unreadableTiming(name: string, lineNumber: number, example: string): BadInput {
  return new BadInput(
    `${name} has a timing that cannot be read on line ${lineNumber}; write it like ${example}.`,
  );
}
