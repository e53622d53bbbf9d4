import { type BlockSyntax, defuse, parseBlocks, timingLine } from './blocks.js';
import { printClock } from './clock.js';
import { type Dialect, JOINER } from './dialect.js';
import { LINE_END } from './lines.js';
import { tokenize } from './tokens.js';

const TIME = String.raw`\d{1,4}:\d{1,2}:\d{1,2}(?:\.\d{1,9})?`;
const BREAK = /\[br\]/gi;

const syntax: BlockSyntax = {
  timing: timingLine(TIME, String.raw`\s*,\s*`),
  example: '0:01:02.500,0:01:04.000',
  isDamaged: (line, opensBlock) => opensBlock && /^\s*\d+:\d|,\d+:\d\d:\d\d\.\d/.test(line),
  ids: 'none',
  tokenize: (body) => tokenize(body, BREAK, (raw) => ({ type: 'text', raw, text: '\n' })),
  printTime: (time) => printClock(time, { hourDigits: 1 }),
};

export const sbv: Dialect = {
  id: 'sbv',
  parse: (text, name) => parseBlocks(text, name, syntax),
  visibleText: (text) =>
    text
      .split(LINE_END)
      .filter((line) => !syntax.timing.test(line))
      .join('\n')
      .replace(BREAK, '\n'),
  // ffmpeg, and the players built on it, take a line that starts with a bracket for a header and drop it.
  escape: (text) => text.replace(/\[(?=br\])/gi, `[${JOINER}`).replace(/^\[/gm, `${JOINER}[`),
  compose: (cues) =>
    cues
      .map(
        ({ start, end, text }) =>
          `${syntax.printTime(start)},${syntax.printTime(end)}\n${defuse(text, syntax)}\n\n`,
      )
      .join(''),
};
