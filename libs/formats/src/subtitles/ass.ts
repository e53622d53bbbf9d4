import type { Exclusion } from '#contracts';
import { composeScript, printAssTime } from './ass-script.js';
import { clockTime, toHundredths } from './clock.js';
import { type Cue, type Dialect, JOINER, type Span, type Token, type Track } from './dialect.js';
import { withLanguageTag } from './language-tag.js';
import { type Line, linesOf, unreadableTiming } from './lines.js';
import { spanEdits } from './span-edits.js';
import { overrideBlock, tokenize } from './tokens.js';

const MARKUP = /\\[Nnh{}]|\{[^{}]*\}/g;
const ESCAPES: Record<string, string> = { '\\N': '\n', '\\n': ' ', '\\h': '\xa0', '\\{': '{', '\\}': '}' };
const EVENT_FIELDS = 'layer start end style name marginl marginr marginv effect text'.split(' ');

/** A drawing becomes one piece of markup with the blocks that switch it on and off. */
function tokensOf(body: string): Token[] {
  const tokens: Token[] = [];
  let drawing: Token | undefined;
  const tokenOf = (raw: string): Token =>
    raw[0] === '{' ? overrideBlock(raw) : { type: 'text', raw, text: ESCAPES[raw] ?? '' };
  for (const token of tokenize(body, MARKUP, tokenOf)) {
    const scale = token.type === 'text' ? undefined : token.raw.match(/(?<=\\p)\d+/g)?.at(-1);
    if (drawing) drawing.raw += token.raw;
    else tokens.push(token);
    if (scale !== undefined) drawing = Number(scale) > 0 ? (drawing ?? token) : undefined;
  }
  return tokens;
}

/** The fields of a line from `offset` on, by name. The last takes the rest of the line, commas and all. */
function fieldsOf(line: Line, offset: number, names: readonly string[]): Map<string, Line> {
  const fields = new Map<string, Line>();
  for (const [index, name] of names.entries()) {
    const to = index === names.length - 1 ? line.text.length : line.text.indexOf(',', offset);
    if (to < 0) break;
    fields.set(name, { from: line.from + offset, to: line.from + to, text: line.text.slice(offset, to) });
    offset = to + 1;
  }
  return fields;
}

function parseTime(field: Line | undefined): number | undefined {
  const [, clock, fraction] =
    /^(\d{1,4}:\d{1,2}:\d{1,2})(?:[.:](\d{1,9}))?$/.exec(field?.text.trim() ?? '') ?? [];
  return clock === undefined ? undefined : clockTime(clock, fraction);
}

function parse(text: string, name: string): Track {
  const cues: (Cue & { body: Span; endTime: Span })[] = [];
  const exclusions: Exclusion[] = [];
  const others: string[] = [];
  const styles = new Map<string | undefined, Pick<Cue, 'emphasis' | 'atTop'>>();
  // SSA numbers the places in its own way.
  const topRow = /^\s*\[V4 Styles\]/im.test(text) ? /^[567]$/ : /^[789]$/;
  const names = { event: EVENT_FIELDS, style: ['name'] };
  let title: string | undefined;

  for (const [at, line] of linesOf(text).entries()) {
    const [label = '', word] = /^\s*(\w+) ?:/.exec(line.text) ?? [];
    const key = word?.toLowerCase();
    const value = line.text.slice(label.length).trim();
    const fields = fieldsOf(line, label.length, key === 'style' ? names.style : names.event);
    const field = (wanted: string) => fields.get(wanted)?.text.trim();
    if (key !== 'dialogue') others.push(line.text);
    if (key === 'title') title ??= value;
    if (key === 'comment') exclusions.push({ reason: 'comment', text: field('text') ?? value });
    if (key === 'format') {
      const listed = value.split(',').map((each) => each.trim().toLowerCase());
      names[listed.includes('text') ? 'event' : 'style'] = listed;
    }
    if (key === 'style') {
      // Scripts often set their main style in bold, which is then a typeface and no emphasis.
      const isOn = (wanted: string) => Boolean(Number(field(wanted)));
      styles.set(field('name'), {
        emphasis: { italic: isOn('italic'), underline: isOn('underline') },
        atTop: topRow.test(field('alignment') ?? ''),
      });
    }
    if (key !== 'dialogue') continue;

    const [body, endTime] = [fields.get('text'), fields.get('end')];
    const [start, end] = [parseTime(fields.get('start')), parseTime(endTime)];
    if (!body || !endTime || start === undefined || end === undefined) {
      throw unreadableTiming(name, at + 1, 'Dialogue: 0,0:01:02.50,0:01:04.00,Default,,0,0,0,,Text');
    }
    const settings = names.event
      .filter((each) => each !== 'end' && each !== 'text')
      .map(field)
      .join();
    const speaker = field('name') ?? field('actor');
    cues.push({
      start,
      end,
      speaker,
      settings,
      ...styles.get(field('style')),
      tokens: tokensOf(body.text),
      body,
      endTime,
    });
  }

  const track: Track = {
    cues,
    title: title === 'Default Aegisub file' ? undefined : title,
    exclusions,
    surroundings: others.join('\n'),
    edits: (changes) => spanEdits(cues, changes, printAssTime),
    nearestEnd: (_, end) => toHundredths(end),
  };
  return withLanguageTag(track, text);
}

function visibleText(text: string): string {
  const fieldCount = /^Format:.*Text *$/im.exec(text)?.[0].split(',').length ?? EVENT_FIELDS.length;
  return (text.match(/^[ \t]*Dialogue ?:.*/gim) ?? [])
    .map((line) =>
      line
        .split(',')
        .slice(fieldCount - 1)
        .join(','),
    )
    .join('\n')
    .replace(/(\{(?=[^{}]*\\p[1-9])[^{}]*\})[^{\n]*/g, '$1')
    .replace(MARKUP, (raw) => ESCAPES[raw] ?? '');
}

function dialect(id: 'ass' | 'ssa'): Dialect {
  return {
    id,
    parse,
    visibleText,
    escape: (text) =>
      text
        .replace(/\\(?=[Nnh{}\n\xa0]|$)/g, `\\${JOINER}`)
        .replace(/[{}]/g, '\\$&')
        .replaceAll('\n', '\\N')
        .replaceAll('\xa0', '\\h'),
    emphasisTags: {
      italic: ['{\\i1}', '{\\i0}'],
      bold: ['{\\b1}', '{\\b0}'],
      underline: ['{\\u1}', '{\\u0}'],
    },
    // Without it libass lays out the stretches between tags from left to right.
    rightToLeftTag: '{\\fe-1}',
    topTag: id === 'ass' ? '{\\an8}' : '{\\a6}',
    anyOrder: true,
    compose: (cues, language) => composeScript(id, cues, language),
  };
}

export const ass = dialect('ass');
export const ssa = dialect('ssa');
