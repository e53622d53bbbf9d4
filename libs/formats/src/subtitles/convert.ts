import {
  BadInput,
  escapeText,
  type InlinePart,
  isRightToLeft,
  knownTag,
  parseInline,
  plainText,
  printInline,
} from '#contracts';
import type { Source } from '../format.js';
import { detectFormat, formatByExtension } from '../registry.js';
import { directionTag, displayLines } from './body.js';
import { readTrack } from './codec.js';
import { tidyParts } from './cue-text.js';
import { type Cue, type Dialect, EMPHASES, type Emphasis, type TimedText } from './dialect.js';
import { subtitleFormats } from './formats.js';
import { rawOf } from './tokens.js';

const ALIGNMENT = /\{[^{}]{0,200}?\\a(n?\d{1,2})\b/;

/** The first alignment tag overrules the style. */
function isAtTop({ tokens, atTop = false }: Cue): boolean {
  const place = ALIGNMENT.exec(rawOf(tokens.filter(({ type }) => type !== 'text')))?.[1];
  return place ? /^(?:n[789]|[567])$/.test(place) : atTop;
}

async function targetDialect(formatId: string): Promise<Dialect> {
  const format = subtitleFormats.find((each) => each === formatByExtension(formatId));
  if (format) return format.loadDialect();
  const known = subtitleFormats.map(({ id }) => id).join(', ');
  throw new BadInput(`Subtitles cannot be written as "${formatId}"; choose one of: ${known}.`);
}

/** A cue's text with well-nested placeholders for its emphasis, each numbered by its place in EMPHASES. */
function emphasisedText({ tokens, emphasis }: Cue): string {
  const parts: InlinePart[] = [];
  let state: Emphasis = { ...emphasis };
  const open: number[] = [];
  const closeWhile = (condition: () => boolean) => {
    while (open.length > 0 && condition()) parts.push({ type: 'close', id: open.pop() ?? 0 });
  };
  for (const token of tokens) {
    if (token.type !== 'text') {
      state = { ...(token.resets ? emphasis : state), ...token.emphasis };
      continue;
    }
    const wanted = EMPHASES.flatMap((kind, id) => (state[kind] ? [id] : []));
    closeWhile(() => open.some((id) => !wanted.includes(id)));
    for (const id of token.text.trim() ? wanted.filter((each) => !open.includes(each)) : []) {
      open.push(id);
      parts.push({ type: 'open', id });
    }
    parts.push(token);
  }
  closeWhile(() => true);
  return printInline(tidyParts(parts));
}

function bodyOf(text: string, dialect: Dialect, rightToLeft: boolean): string {
  const lines = displayLines(text, dialect, rightToLeft);
  const { emphasisTags } = dialect;
  if (!emphasisTags) return dialect.escape(plainText(lines));
  const pieces = parseInline(lines).map((part) => {
    if (part.type === 'text') return dialect.escape(part.text);
    const [open, close] = emphasisTags[EMPHASES[part.id] ?? 'italic'];
    return part.type === 'open' ? open : close;
  });
  return directionTag(dialect, rightToLeft, pieces.length > 1) + pieces.join('');
}

/** The texts have the placeholders of `emphasisedText`. Cues without text are left out. */
function compose(
  cues: readonly (TimedText & { atTop?: boolean })[],
  dialect: Dialect,
  language: string | undefined,
): Uint8Array {
  const rightToLeft = language !== undefined && isRightToLeft(language);
  const bodies = cues.flatMap((cue) => {
    const body = bodyOf(cue.text, dialect, rightToLeft);
    const text = cue.atTop ? (dialect.topTag ?? '') + body : body;
    return body ? [{ ...cue, start: Math.round(cue.start), end: Math.round(cue.end), text }] : [];
  });
  return Buffer.from(dialect.compose(bodies, language));
}

export async function writeCues(
  cues: readonly TimedText[],
  formatId: string,
  language: string | undefined,
): Promise<Uint8Array> {
  const escaped = cues.map((cue) => ({ ...cue, text: escapeText(cue.text) }));
  return compose(escaped, await targetDialect(formatId), language);
}

export async function convertSubtitles(source: Source, formatId: string): Promise<Uint8Array> {
  const target = await targetDialect(formatId);
  const detected = detectFormat(source);
  const format = subtitleFormats.find((each) => each === detected);
  if (!format)
    throw new BadInput(
      `${source.name} has no timed text, so it cannot become subtitles; choose a document format.`,
    );
  if (format.id === target.id) {
    const reading = await (await format.load()).read(source);
    return reading.write(reading.document.units.map(({ text }) => text));
  }
  const { track } = readTrack(await format.loadDialect(), source);
  const cues = track.cues.map((cue) => ({
    ...cue,
    text: emphasisedText(cue),
    atTop: isAtTop(cue),
  }));
  if (!target.anyOrder) cues.sort((a, b) => a.start - b.start);
  return compose(cues, target, knownTag(track.language ?? ''));
}
