import { looksLikeBoilerplate } from './gutenberg.js';
import type { Paragraph } from './layout.js';
import type { Line } from './lines.js';
import { hasWords, isUnspaced, startRightToLeft, WORD_JOINER } from './words.js';

export interface Page {
  margin: number | undefined;
  lineEnd: string;
  rightToLeft: boolean;
}

function wrap(text: string, width: number): string[] {
  if (text.length <= width || isUnspaced(text)) return [text];
  const lines: string[] = [];
  let line = '';
  for (const word of text.split(/ +/)) {
    if (line && line.length + 1 + word.length > width) {
      lines.push(line);
      line = word;
    } else line += line ? ` ${word}` : word;
  }
  return [...lines, line];
}

/** A translation laid out like the paragraph that it stands for. It never holds a blank line. */
export function typeset(translation: string, { lines, wrapped, kind }: Paragraph, page: Page): Line[] {
  const flows = page.margin !== undefined && (wrapped || kind === 'paragraph');
  const width = flows ? Math.max(30, (page.margin ?? 0) - (lines.at(-1)?.indent.length ?? 0)) : Infinity;
  const texts = (hasWords(translation) ? translation : WORD_JOINER + translation)
    .split('\n')
    .flatMap((line) => wrap(line.trim(), width))
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => (looksLikeBoilerplate(line) ? WORD_JOINER + line : line));
  return texts.map((text, at) => ({
    indent: (lines[at] ?? (lines.length > 1 ? lines.at(-1) : undefined))?.indent ?? '',
    text: page.rightToLeft ? startRightToLeft(text) : text,
    tail: at === texts.length - 1 ? (lines.at(-1)?.tail ?? '') : page.lineEnd,
  }));
}
