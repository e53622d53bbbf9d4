import { BadInput } from '#contracts';
import { decode } from '../decode.js';
import type { Edit } from '../splice.js';
import {
  attributeOf,
  childElements,
  decodeXml,
  descendants,
  encodeXml,
  escapeAttribute,
  escapeXml,
  inherited,
  parseXml,
  setAttribute,
  textOf,
  valueOf,
  type XmlElement,
} from '../xml/index.js';
import { printClock } from './clock.js';
import { type Change, type Cue, type Dialect, OPEN_ENDED, type TimedText, type Track } from './dialect.js';
import { linesOf, unreadableTiming } from './lines.js';
import { emphasisOf, paragraphTokens, shownText, styleResolver } from './ttml-text.js';
import { clockOf, type Interval, intervalsOf, isTimed, type TtmlClock } from './ttml-time.js';

interface Paragraph extends Cue {
  element: XmlElement;
  interval: Interval;
}

/** A paragraph with no times of its own is shown while its spans are. */
function shownTimes(element: XmlElement, own: Interval, intervals: ReadonlyMap<XmlElement, Interval>) {
  const spans = isTimed(element) ? [] : childElements(element).flatMap((child) => intervals.get(child) ?? []);
  const hasBareText = element.children.some((child) => child.type === 'text' && child.text.trim());
  const parts = spans.length > 0 && !hasBareText ? spans : [own];
  const start = Math.round(parts.reduce((time, part) => Math.min(time, part.start), Infinity));
  const end = Math.round(parts.reduce((time, part) => Math.max(time, part.end), 0));
  const timedByTags =
    parts.length > 1 && parts.some((part) => part.start !== own.start || part.end !== own.end);
  return { start, end: Number.isFinite(end) ? end : start + OPEN_ENDED, timedByTags };
}

/** The values of `end` and `dur`, whichever the paragraph has, that end it at a time or just before. */
function endAttributes({ element, interval }: Paragraph, end: number, clock: TtmlClock) {
  return Object.entries({ end: interval.origin, dur: interval.start }).flatMap(([name, origin]) => {
    const like = valueOf(element, name);
    if (like === undefined) return [];
    const value = clock.print(end - origin, like);
    return [{ name, value, time: Math.round(origin + clock.parse(value)) }];
  });
}

function nearestEnd(cue: Paragraph, wanted: number, clock: TtmlClock): number {
  // In a sequence, a later end would move the next start.
  if (inherited(cue.element.parent, 'timeContainer') === 'seq') return cue.end;
  const times = endAttributes(cue, Math.min(wanted, cue.interval.ceiling), clock).map(({ time }) => time);
  const end = times.length > 0 ? Math.min(...times) : cue.end;
  return wanted > cue.end ? Math.max(end, cue.end) : end;
}

function paragraphEdits(cue: Paragraph, { body, end }: Change, clock: TtmlClock): Edit[] {
  const { element } = cue;
  const edits = (end === undefined ? [] : endAttributes(cue, end, clock)).map(({ name, value }) =>
    setAttribute(element, name, value),
  );
  if (body === undefined) return edits;
  const text = body.replaceAll('<br/>', `<${element.name.slice(0, -1)}br/>`);
  return [...edits, { from: element.contentStart, to: element.contentEnd, text }];
}

const LANGUAGE_ATTRIBUTE = /(<[^<>]*\sxml:lang\s*=\s*["'])([^"']*)/g;

function parse(text: string, name: string): Track {
  const root = parseXml(text, name);
  const [head] = childElements(root, 'head');
  const [body] = childElements(root, 'body');
  const clock = clockOf(root);
  const unreadable = (offset: number) =>
    unreadableTiming(name, linesOf(text.slice(0, offset)).length, 'begin="00:01:02.500"');
  const intervals = body ? intervalsOf(body, clock, unreadable) : new Map<XmlElement, Interval>();
  const styleOf = styleResolver(root);
  const language = valueOf(root, 'xml:lang');

  const cues = [...intervals].flatMap(([element, interval]): Paragraph[] => {
    if (element.local !== 'p' || element.parent?.local === 'p' || element.parent?.local === 'span') return [];
    const settings = element.attributes.filter((each) => !['end', 'dur', 'xml:lang'].includes(each.name));
    const declared = inherited(element, 'xml:lang');
    const cue = {
      ...shownTimes(element, interval, intervals),
      settings: settings.map((each) => `${each.name}=${each.value}`).join(),
      tokens: paragraphTokens(element, text, styleOf),
      emphasis: emphasisOf(element, styleOf),
      language: declared === language ? undefined : declared,
    };
    return [{ ...cue, element, interval }];
  });
  if (cues.length === 0 && /backgroundImage|<image\b/.test(text)) {
    throw new BadInput(
      `${name} holds its subtitles as pictures; give a text version, or run OCR on it first.`,
    );
  }

  function edits(changes: ReadonlyMap<number, Change>, tag: string | undefined): Edit[] {
    const relabel = (whole: string, before: string, declared: string) =>
      tag && declared === language ? before + tag : whole;
    const paragraphs = cues.flatMap((cue, index) => {
      const { body: content, end } = changes.get(index) ?? {};
      return paragraphEdits(cue, { body: content?.replace(LANGUAGE_ATTRIBUTE, relabel), end }, clock);
    });
    if (!tag) return paragraphs;
    const labelled = [...intervals.keys()].filter(
      (each) => each.local !== 'span' && attributeOf(each, 'xml:lang'),
    );
    return [...paragraphs, ...[root, ...labelled].map((element) => setAttribute(element, 'xml:lang', tag))];
  }

  const [title] = head ? descendants(head, 'title') : [];
  return {
    cues,
    language,
    title: title && textOf(title).trim(),
    exclusions: [],
    surroundings: head ? text.slice(head.start, head.end) : '',
    edits,
    nearestEnd: (index, end) => (cues[index] ? nearestEnd(cues[index], end, clock) : end),
  };
}

function compose(cues: readonly TimedText[], language = ''): string {
  const paragraphs = cues.map(
    ({ start, end, text }) => `      <p begin="${printClock(start)}" end="${printClock(end)}">${text}</p>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<tt xmlns="http://www.w3.org/ns/ttml" xmlns:tts="http://www.w3.org/ns/ttml#styling" xml:lang="${escapeAttribute(language)}">
  <head>
    <layout>
      <region xml:id="bottom" tts:origin="10% 10%" tts:extent="80% 80%" tts:displayAlign="after" tts:textAlign="center"/>
    </layout>
  </head>
  <body region="bottom">
    <div>
${paragraphs.join('')}    </div>
  </body>
</tt>
`;
}

export const ttml: Dialect = {
  id: 'ttml',
  decode: (source) => (source.encoding ? decode(source) : { text: decodeXml(source.name, source.bytes) }),
  encode: encodeXml,
  parse,
  visibleText(text) {
    const root = parseXml(text, 'The TTML file');
    return shownText(root, root.uri, styleResolver(root));
  },
  escape: (text) => escapeXml(text).replaceAll('\n', '<br/>'),
  emphasisTags: {
    italic: ['<span tts:fontStyle="italic">', '</span>'],
    bold: ['<span tts:fontWeight="bold">', '</span>'],
    underline: ['<span tts:textDecoration="underline">', '</span>'],
  },
  compose,
};
