import { detectFormat } from '#formats';
import { convertSubtitles, writeCues } from '#formats/subtitles/index';
import { expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { describeWith } from '../../support/programs.js';
import { cuesOf, fileOf, FORMAT_IDS, sampleOf, unitsOf } from './files.js';

const converted = async (source, id) => fileOf(await convertSubtitles(source, id));
const outline = async (source) =>
  (await cuesOf(source)).map(([start, , text]) => [start, text.replace(/\s+/g, ' ')]);

const CUES = [
  { start: 1000, end: 2500, text: '[Bell] <i> & {\\an8} <1> C:\\New', speaker: 'Ann, Jr.' },
  { start: 3_600_000, end: 3_602_000, text: '00:00:01,000 --> 00:00:02,000' },
];

it.each(FORMAT_IDS.flatMap((from) => FORMAT_IDS.map((to) => [from, to])))(
  'converts %s to %s',
  async (from, to) => {
    const result = await converted(sampleOf(from), to);
    expect(detectFormat(result).id).toBe(to);
    expect(await outline(result)).toEqual(await outline(sampleOf(from)));
  },
);

it.each(['vtt', 'ass', 'ttml'])('keeps emphasis through %s', async (id) => {
  const { bytes } = await converted(await converted(sampleOf('srt'), id), 'srt');
  expect(bytes.toString()).toContain('<i>The tide turns at six,');
  expect(bytes.toString()).toContain('Do <b>not</b> wake <u>the <i>café</i> cat</u>.');
});

it("keeps a style's italics and a place at the top", async () => {
  expect((await converted(sampleOf('ass'), 'srt')).bytes.toString()).toContain(
    '{\\an8}<i>They look tired to me.</i>',
  );
});

const script = (section, alignment, ...events) =>
  fileOf(
    `[Script Info]\n\n[${section} Styles]\nFormat: Name, Alignment\nStyle: Sign,${alignment}\n\n[Events]\n` +
      events
        .map(([start, text]) => `Dialogue: 0,0:00:0${start}.00,0:00:09.00,Sign,,0,0,0,,${text}\n`)
        .join(''),
  );

it.each([
  ['V4+', 8, '', true],
  ['V4+', 6, '', false],
  ['V4', 6, '', true],
  ['V4', 9, '', false],
  ['V4+', 8, '{\\an2}', false],
  ['V4+', 2, '{\\a6}', true],
])('places a %s style aligned %i, with the tag "%s"', async (section, alignment, tag, atTop) => {
  const { bytes } = await converted(script(section, alignment, [1, `${tag}Harbour`]), 'srt');
  expect(bytes.toString().includes('{\\an8}Harbour')).toBe(atTop);
});

it.each(['srt', 'vtt'])('puts cues in the order of their starts for %s', async (id) => {
  const result = await converted(script('V4+', 2, [5, 'Two'], [5, 'Three'], [1, 'One']), id);
  expect((await unitsOf(result)).map(({ text }) => text)).toEqual(['One', 'Two', 'Three']);
});

it.each(FORMAT_IDS)('writes plain text to a new %s file', async (id) => {
  expect(await cuesOf(fileOf(await writeCues(CUES, id, 'en')))).toEqual(
    CUES.map(({ start, end, text }) => [start, end, text]),
  );
});

it('keeps speakers, doubts and words in JSON', async () => {
  const cue = {
    ...CUES[0],
    doubts: [{ heard: 'Bell', alternatives: ['Belle'] }],
    words: [{ text: 'Bell', start: 1000 }],
  };
  const file = fileOf(await writeCues([cue], 'json', 'en'));
  expect(JSON.parse(file.bytes.toString())).toEqual({ language: 'en', cues: [cue] });
  expect((await unitsOf(await converted(file, 'vtt')))[0].speaker).toBe('Ann, Jr.');
});

it('names the formats that it can write', async () => {
  await expect(writeCues(CUES, 'epub', 'en')).rejects.toThrow(/choose one of: vtt, srt/);
});

describeWith(['ffprobe'], 'ffmpeg', () => {
  it.each(['srt', 'vtt', 'ass', 'ssa', 'sbv', 'lrc'])('reads our %s', async (id) => {
    const flags = '-v error -show_entries packet=pts_time -of default=nw=1:nk=1 -'.split(' ');
    const starts = execFileSync('ffprobe', flags, {
      input: await writeCues(CUES, id, 'en'),
      encoding: 'utf8',
    });
    expect(starts.trim().split('\n').map(Number)).toEqual(id === 'lrc' ? [1, 2.5, 3600, 3602] : [1, 3600]);
  });
});
