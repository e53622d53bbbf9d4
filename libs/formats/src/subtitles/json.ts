import { BadInput } from '#contracts';
import * as z from 'zod';
import type { Dialect, Span, TimedText, Track } from './dialect.js';
import { spanEdits } from './span-edits.js';

const optional = <Type extends z.ZodType>(type: Type) =>
  type.nullish().transform((value) => value ?? undefined);
const speaker = optional(z.union([z.string(), z.number().transform(String)]));
const doubt = z.object({ heard: z.string(), alternatives: z.array(z.string()) });
const milliseconds = z.int('expected whole milliseconds').nonnegative();
const seconds = z
  .number()
  .nonnegative()
  .transform((time) => Math.round(time * 1000));
const word = z
  .object({ start: z.number(), end: z.number(), confidence: z.number(), speaker: z.string(), doubt })
  .partial()
  .extend({ text: z.string() });

const transcript = z.object({
  language: optional(z.string()),
  cues: z
    .array(
      z.object({
        start: milliseconds,
        end: milliseconds,
        text: z.string(),
        speaker,
        doubts: optional(z.array(doubt)),
        words: optional(z.array(word)),
      }),
    )
    .optional(),
  /** Whisper's name for them, with times in seconds. */
  segments: z.array(z.object({ start: seconds, end: seconds, text: z.string(), speaker })).optional(),
});

function load(text: string, name: string): { language: string | undefined; list: string; cues: TimedText[] } {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new BadInput(`${name} is not valid JSON; check that it was saved in full.`);
  }
  const { data, error } = transcript.safeParse(value);
  const cues = data?.cues ?? data?.segments;
  if (data && cues) return { language: data.language, list: data.cues ? 'cues' : 'segments', cues };
  const issue = error?.issues[0];
  const cause = issue?.path.length ? ` (at ${issue.path.join('.')}: ${issue.message})` : '';
  throw new BadInput(
    `${name} is not a timed transcript${cause}; write it like {"cues": [{"start": 1000, "end": 2500, "text": "Hello."}]}.`,
  );
}

/** Where the values of valid JSON stand, down to a cue's fields, by paths such as `cues/0/text`. A string's span is inside its quotes. */
function placesOf(text: string): Map<string, Span> {
  const places = new Map<string, Span>();
  const path: (string | number)[] = [];
  let expectsKey = false;
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},]|[-+.\w]+/g)) {
    const [step, last] = [path.at(-1), path.length - 1];
    if (token === '{' || token === '[') path.push(token === '{' ? '' : 0);
    else if (token === '}' || token === ']') path.pop();
    else if (token === ',') path[last] = typeof step === 'number' ? step + 1 : '';
    else if (expectsKey) path[last] = (JSON.parse(token) as string).replaceAll('/', '//');
    else if (path.length <= 3) {
      const quote = token[0] === '"' ? 1 : 0;
      places.set(path.join('/'), { from: index + quote, to: index + token.length - quote });
    }
    expectsKey = token === '{' || (token === ',' && typeof step === 'string');
  }
  return places;
}

function parse(text: string, name: string): Track {
  const { language, list, cues: listed } = load(text, name);
  const places = placesOf(text);
  const placeOf = (path: string) => places.get(path) ?? { from: 0, to: 0 };
  const cues = listed.map((cue, index) => {
    const body = placeOf(`${list}/${index}/text`);
    const tokens = [{ type: 'text' as const, raw: text.slice(body.from, body.to), text: cue.text }];
    return { ...cue, settings: cue.speaker ?? '', tokens, body, endTime: placeOf(`${list}/${index}/end`) };
  });
  return {
    cues,
    language,
    exclusions: [],
    surroundings: '',
    edits: (changes, tag) => [
      ...spanEdits(cues, changes, (time) => String(list === 'cues' ? time : time / 1000)),
      ...(tag && language !== undefined ? [{ ...placeOf('language'), text: tag }] : []),
    ],
  };
}

const escape = (text: string) => JSON.stringify(text).slice(1, -1);

export const json: Dialect = {
  id: 'json',
  parse,
  visibleText: (text) =>
    load(text, 'The transcript')
      .cues.map((cue) => cue.text)
      .join('\n'),
  escape,
  logicalText: true,
  compose(cues, language) {
    const rows = cues.map(({ start, end, text, speaker, doubts, words }) => {
      const cue = { start, end, text: JSON.parse(`"${text}"`) as string, speaker, doubts, words };
      return `    ${JSON.stringify(cue)}`;
    });
    return `{\n${language ? `  "language": "${escape(language)}",\n` : ''}  "cues": [\n${rows.join(',\n')}\n  ]\n}\n`;
  },
};
