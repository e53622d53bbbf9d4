import { type BlockSyntax, defuse, parseBlocks, timingLine } from './blocks.js';
import { printClock } from './clock.js';
import { type Dialect, JOINER } from './dialect.js';
import { LINE_END } from './lines.js';
import { angleTag, HTML_EMPHASIS, overrideBlock, tokenize } from './tokens.js';

const TIME = String.raw`\d{1,4}:\d{1,2}(?::\d{1,2}(?:[,.:] ?\d{1,9})?|[,.]\d{1,9})`;
const ARROW = String.raw`\s*(?:[-–—]{1,3} ?(?:>|&gt;)|→)\s*`;
const MARKUP = /<\/?(?:[ibus] ?|font(?:[ \t][^<>\r\n]*)?)>|\{\\[^{}\r\n]*\}/gi;

const syntax: BlockSyntax = {
  timing: timingLine(TIME, ARROW, String.raw`(?:\d+\s+)?`),
  example: '00:01:02,500 --> 00:01:04,000',
  isDamaged: (line, opensBlock) =>
    line.includes('-->')
      ? opensBlock || /\d:\d\d:\d\d[,.]\d/.test(line)
      : opensBlock && /^\s*\d+:\d\d:\d/.test(line),
  ids: 'numbers',
  tokenize: (body) => tokenize(body, MARKUP, (raw) => (raw[0] === '<' ? angleTag(raw) : overrideBlock(raw))),
  printTime: (time) => printClock(time, { mark: ',' }),
};

/** The start of a tag or an arrow, or of a break that players borrow from HTML and ASS. */
const LOOK_ALIKE = /<(?=\/?(?:[ibus]|br|font)\b)|\{(?=\\)|--(?=>)/gi;

export const srt: Dialect = {
  id: 'srt',
  parse: (text, name) => parseBlocks(text, name, syntax),
  visibleText: (text) =>
    text
      .split(LINE_END)
      .filter((line) => !syntax.timing.test(line) && !/^\d+$/.test(line.trim()))
      .join('\n')
      .replace(MARKUP, ''),
  escape: (text) => text.replace(LOOK_ALIKE, `$&${JOINER}`).replace(/\\(?=[Nnh])/g, `\\${JOINER}`),
  emphasisTags: HTML_EMPHASIS,
  topTag: '{\\an8}',
  compose: (cues) =>
    cues
      .map(
        ({ start, end, text }, index) =>
          `${index + 1}\n${syntax.printTime(start)} --> ${syntax.printTime(end)}\n${defuse(text, syntax)}\n\n`,
      )
      .join(''),
};
