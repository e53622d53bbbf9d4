import { BadInput } from '#contracts';
import { readSource } from '#formats';
import { subtitleFormats } from '#formats/subtitles/formats';
import { describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { cuesOf, fileOf, sampleOf, textsOf, unitsOf } from './files.js';

const FIRST = '1\n00:00:01,000 --> 00:00:02,000\nOne.\n\n';

describe('SRT', () => {
  it('keeps markup around a whole cue out of its unit, and skips an empty cue', async () => {
    expect((await unitsOf(sampleOf('srt'))).map(({ id, text }) => [id, text])).toEqual([
      ['cue-1', 'NORTH PIER'],
      ['cue-2', 'The tide turns at six,\nso we leave at five.'],
      ['cue-4', 'Do <1>not</1> wake <2>the <3>café</3> cat</2>.'],
      ['cue-5', '- Is x < 10?\n- Ask the Q&A desk.'],
    ]);
  });

  it('reads a title, loose times, and missing or stray numbers and blank lines', async () => {
    expect(await cuesOf(fileOf(readFileSync('tests/formats/samples/srt/irregular.srt')))).toEqual([
      [1500, 3250, 'Who picked the pears?'],
      [4000, 5000, '12 of them\nwere gone.'],
      [6000, 8000, 'The wasps did.'],
      [9000, 10_000, 'All of them?'],
    ]);
  });

  it('tells a number that is said from the number of a cue', async () => {
    const file = '1\n00:00:01,000 --> 00:00:02,000\n2\n\n2\n00:00:03,000 --> 00:00:04,000\nIn\n1987\n';
    expect(await textsOf(fileOf(file))).toEqual(['2', 'In\n1987']);
  });

  it.each(['\r', '\r\n', '\r\r\n', ' \n'])('reads lines that end in %j', async (ending) => {
    expect(await textsOf(fileOf(`${FIRST}${FIRST}`.replaceAll('\n', ending)))).toEqual(['One.', 'One.']);
  });

  it('reads UTF-16', async () => {
    expect(await textsOf({ name: 'a.srt', bytes: Buffer.from(`\ufeff${FIRST}`, 'utf16le') })).toEqual([
      'One.',
    ]);
  });
});

it('reads the voices, entities and word stamps of WebVTT', async () => {
  const { language, units } = (await readSource(sampleOf('vtt'))).document;
  expect(language).toBe('en');
  expect(units.map(({ speaker, text }) => [speaker, text])).toEqual([
    ['Baker', 'Flour & water, nothing else.'],
    [undefined, '<1>Keep it < 30 degrees</1>\nor it will <2>never</2> rise.'],
    [undefined, 'now fold it over'],
    ['Baker', 'Ready?\n<1/>Ready.'],
  ]);
});

it('keeps the comments, drawings and karaoke of ASS out of its units', async () => {
  expect(await textsOf(sampleOf('ass'))).toEqual([
    'Plums, figs, quinces!\nAll <1>fresh</1> today.',
    'They look <1/>tired<2/> to me.',
    'Stall <1/> 12\xa0A',
    'Carry berries home',
  ]);
});

describe('TTML', () => {
  it('reads ticks, frames, durations, nested times and white space', async () => {
    expect(await cuesOf(sampleOf('ttml'))).toEqual([
      [1000, 3000, 'The ice moves\na metre a day.'],
      [4200, 6200, 'Rope & axe, always together.'],
      [10_000, 12_000, 'Listen. It <creaks>.'],
    ]);
  });

  it('times a sequence', async () => {
    const file =
      '<tt><body><div timeContainer="seq"><p dur="2s">A</p><p begin="1s" dur="500ms">B</p></div></body></tt>';
    expect(await cuesOf(fileOf(file))).toEqual([
      [0, 2000, 'A'],
      [3000, 3500, 'B'],
    ]);
  });
});

it('gives each stamp of LRC a cue, moved by the offset', async () => {
  expect(await cuesOf(sampleOf('lrc'))).toEqual([
    [2000, 4750, 'Hang the lantern on the gate'],
    [6000, 10_000, 'Burn, burn, until it is late'],
    [10_000, 14_000, 'Moths are coming'],
    [14_000, 18_000, 'Burn, burn, until it is late'],
  ]);
});

it("reads a JSON transcript's speakers and doubts, and Whisper's segments", async () => {
  const [first] = await unitsOf(sampleOf('json'));
  expect(first).toMatchObject({ speaker: 'A', doubts: [{ heard: 'forty', alternatives: ['fourteen'] }] });
  const whisper = '{"segments": [{"start": 0.5, "end": 2, "text": " Hello."}]}';
  expect(await cuesOf(fileOf(whisper))).toEqual([[500, 2000, 'Hello.']]);
});

it.each([
  ['a.srt', `${FIRST}2\n00:00:03,000 --> 00:00:xx\nTwo.\n`, /timing .* line 6/],
  ['a.srt', `${FIRST}2\n00:00:03,000 00:00:04,000\nTwo.\n`, /timing .* line 6/],
  ['a.srt', `${FIRST}2\nTwo.\n`, /timing .* line 6/],
  ['a.srt', '\n\n\n', /no cues/],
  ['a.vtt', 'WEBVTT\n\n00:0x.000 --> 00:02.000\nOne.\n', /timing .* line 3/],
  ['a.sbv', '0:00:01.000,0:00:02.000\nOne.\n\n0:00:03.000,\nTwo.\n', /timing .* line 4/],
  [
    'a.ass',
    '[Script Info]\n[Events]\nDialogue: 0,0:00:01.00,soon,Default,,0,0,0,,One.\n',
    /timing .* line 3/,
  ],
  ['a.lrc', '[00:01.00]One\n[00:0x.00]Two\n', /timing .* line 2/],
  ['a.ttml', '<tt><body>\n<p begin="soon">One.</p></body></tt>', /timing .* line 2/],
  ['a.ttml', '<tt><body><div smpte:backgroundImage="1.png"/></body></tt>', /pictures/],
  [
    'a.json',
    '{"cues": [{"start": 1.5, "end": 2, "text": "One."}]}',
    /cues.0.start: expected whole milliseconds/,
  ],
  ['a.json', '{"cues": [{"start": 1', /not valid JSON/],
])('refuses %s holding %j', async (name, content, message) => {
  const error = await readSource(fileOf(content, name)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BadInput);
  expect(error.message).toMatch(message);
});

it('does not take a page that quotes subtitles for subtitles', () => {
  const head = `# The SRT format\n\n\`\`\`\n${FIRST}\`\`\`\n[00:01.00]One\n`;
  expect(subtitleFormats.filter((format) => format.detect({ head, extension: 'md' }))).toEqual([]);
});
