import { collapseSpaces } from '#contracts';
import { decodeHTML } from 'entities/decode';
import { type BlockSyntax, parseBlocks, timingLine } from './blocks.js';
import { printClock } from './clock.js';
import { type Cue, type Dialect, JOINER, type Token } from './dialect.js';
import { withLanguageTag } from './language-tag.js';
import { LINE_END } from './lines.js';
import { angleTag, HTML_EMPHASIS, overrideBlock, rubyPart, tokenize } from './tokens.js';

const TIME = String.raw`\d{1,4}:\d{1,2}(?::\d{1,2}(?:[,.]\d{1,9})?|[,.]\d{1,9})`;
const MARKUP = /<(?:\/?[a-z][^<>\r\n]*|\d+:[\d:.]+)>|\{\\[^{}\r\n]*\}/gi;
const READING = /<rt\b[^<>]*>[^<]*(?=<\/(?:rt|ruby)>)/gi;

function markupOf(raw: string): Token {
  if (raw[0] === '{') return overrideBlock(raw);
  return /^<\d/.test(raw) ? { type: 'beat', raw } : angleTag(raw);
}

/** The last `rt` of a ruby needs no end tag, and one outside a ruby means nothing. */
function withRuby(tokens: Token[]): Token[] {
  let [inRuby, inReading] = [false, false];
  return tokens.map((token) => {
    if (token.type === 'text') return inReading ? rubyPart(token.raw, token.text) : token;
    const opens = token.type === 'open';
    if (token.name === 'ruby') [inRuby, inReading] = [opens, false];
    else if (token.name === 'rt' && inRuby) inReading = opens;
    else if (!inReading) return token;
    return rubyPart(token.raw);
  });
}

function tokensOf(body: string): Token[] {
  const tokens = withRuby(tokenize(body, MARKUP, markupOf, decodeHTML));
  // Automatic captions wrap each timed word in a <c> with no class, which belongs to its time stamp.
  if (!tokens.some(({ type }) => type === 'beat') || body.includes('<c.')) return tokens;
  return tokens.map((token) => (/^<\/?c>$/.test(token.raw) ? { type: 'beat', raw: token.raw } : token));
}

const syntax: BlockSyntax = {
  timing: timingLine(TIME, String.raw`\s*-->\s*`),
  example: '00:01:02.500 --> 00:01:04.000',
  isDamaged: (line, opensBlock) =>
    line.includes('-->')
      ? /\d:\d/.test(line) && !/^(WEBVTT|NOTE)/.test(line)
      : opensBlock && /^\s*\d+:\d\d[:.]\d/.test(line),
  ids: 'any',
  aside: /^(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)/,
  tokenize: tokensOf,
  printTime: (time) => printClock(time),
};

function withSpeaker(cue: Cue): Cue {
  const voice = cue.tokens.find((token) => token.type === 'open' && token.name === 'v');
  const speaker = voice && /\s(.*)>/.exec(voice.raw)?.[1]?.trim();
  return speaker ? { ...cue, speaker: decodeHTML(speaker) } : cue;
}

function escape(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('{\\', `{${JOINER}\\`);
}

export const vtt: Dialect = {
  id: 'vtt',
  parse(text, name) {
    const track = parseBlocks(text, name, syntax);
    return withLanguageTag({ ...track, cues: track.cues.map(withSpeaker) }, track.header);
  },
  visibleText(text) {
    let inCue = false;
    const shown = text.split(LINE_END).filter((line, at, lines) => {
      const isTiming = syntax.timing.test(line);
      inCue = isTiming || (inCue && line.trim() !== '');
      return inCue && !isTiming && !(/^\d+$/.test(line.trim()) && lines[at + 1]?.includes('-->'));
    });
    return decodeHTML(shown.join('\n').replace(READING, '').replace(MARKUP, ''));
  },
  escape,
  emphasisTags: HTML_EMPHASIS,
  compose(cues, language) {
    const blocks = cues.map(({ start, end, text, speaker }) => {
      const voice = speaker ? `<v ${escape(collapseSpaces(speaker))}>` : '';
      return `\n${printClock(start)} --> ${printClock(end)}\n${voice}${text}\n`;
    });
    return `WEBVTT\n${language ? `Language: ${language}\n` : ''}${blocks.join('')}`;
  },
};
