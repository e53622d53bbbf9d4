import { captionsOf, checkNarration, checkPiece } from '#quality/narration/index';
import { expect, it } from '@jest/globals';

const TEXT =
  'The tide went out at noon, and the boats lay on the mud until evening. Nobody came down to the quay that day.';
const heard = (text, durationMs, soundMs = durationMs * 0.8) => ({ text, durationMs, soundMs });

it.each([
  ['an ordinary reading', heard(TEXT, 7000), 'en', []],
  ['a brisk one', heard(TEXT, 4500), 'en', []],
  ['a number, which is long to say', heard('1.18.28', 3500), 'en', []],
  ['Chinese, which is short to write', heard('潮水退了，船在泥滩上一直躺到傍晚。', 4500), 'zh', []],
  ['silence', heard(TEXT, 7000, 0), 'en', ['audio-silent']],
  ['a reading cut off', heard(TEXT, 2000), 'en', ['audio-too-short']],
  ['one cut off and padded', heard(TEXT, 7000, 1200), 'en', ['audio-too-short']],
  ['one that runs on', heard(TEXT, 30_000), 'en', ['audio-too-long']],
])('the gate on %s', (_, piece, language, codes) => {
  expect(checkPiece(piece, language).map(({ code }) => code)).toEqual(codes);
});

it('names each unit that is not spoken whole', () => {
  const lines = ['a', 'b', 'c', 'd'].map((unit) => ({ unit, translation: 'It ebbed. It rose.' }));
  const piece = (unit, text, soundMs = 700) => ({ unit, ...heard(text, 900, soundMs) });
  const pieces = [
    piece('a', 'It ebbed.'),
    piece('a', 'It rose.'),
    piece('b', 'It ebbed.'),
    piece('d', 'It ebbed.'),
    piece('d', 'It rose.', 0),
  ];
  const found = checkNarration({ language: 'en', sections: [{ lines }] }, pieces);
  expect(found.map(({ unit, code }) => `${unit} ${code}`)).toEqual([
    'b audio-missing',
    'c audio-missing',
    'd audio-silent',
  ]);
});

it.each([
  ['en', TEXT],
  ['ja', '山路を登りながら、こう考えた。智に働けば角が立つ。情に棹させば流される。意地を通せば窮屈だ。'],
])('captions in %s hold every word, in order and within their piece', (language, text) => {
  const cues = captionsOf(
    [
      { text, start: 1000, end: 9000 },
      { text: 'II', start: 9300, end: 9900 },
    ],
    language,
  );
  expect(cues.length).toBeGreaterThan(2);
  expect(
    cues
      .map((cue) => cue.text)
      .join('')
      .replace(/\s/g, ''),
  ).toBe(`${text.replace(/\s/g, '')}II`);
  expect([cues[0].start, cues.at(-1).start]).toEqual([1000, 9300]);
  expect(cues.filter(({ start, end }, at) => end <= start || end > cues[at + 1]?.start)).toEqual([]);
});
