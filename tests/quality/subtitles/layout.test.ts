import { keepsPlaceholders, plainText } from '#contracts';
import { charactersOf, flattenCue, layOutCue, normsOf } from '#quality/subtitles/index';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';

describe('layOutCue', () => {
  it.each([
    ['one line that fits', 'en', '<1>Forty-two</1> characters <2>fit</2> on just one line.'],
    ['after punctuation', 'en', 'If it rains tonight,\nwe will have to cancel the whole trip.'],
    ['before a preposition', 'en', 'She left the old blue suitcase\nat the station this morning.'],
    [
      'around placeholders',
      'en',
      'We waited <1>all through the night,</1>\n<2>but nobody</2> ever came for us.',
    ],
    ['not after a title', 'en', 'I have never once spoken\nto Mr. Ashworth about this matter.'],
    ['not before a French mark', 'fr', 'Tu viens vraiment avec nous ?\nJe ne le crois pas du tout !'],
    ['speakers apart', 'en', '- Ready?\n- Yes.'],
    [
      'a third line sooner than a long one',
      'nl',
      'De veerboot vertrekt morgenochtend,\nmaar niemand weet precies hoe laat,\nwant de kapitein is spoorloos.',
    ],
    ['Chinese', 'zh-Hans', '今天的火车又晚点了，\n我们先去对面吃碗面。'],
    ['Japanese', 'ja', '明日の朝早く駅の前で\n会いましょう。'],
  ])('breaks %s', (_, language, expected) => {
    expect(layOutCue(flattenCue(expected), language)).toBe(expected);
  });

  it('breaks Thai between words', () => {
    const text = 'รัฐบาลมีความปรารถนาที่ไม่รู้จักพอในความต้องการจะควบคุม';
    const boundaries = [...new Intl.Segmenter('th', { granularity: 'word' }).segment(text)].map(
      ({ index }) => index,
    );
    expect(boundaries).toContain(layOutCue(text, 'th').indexOf('\n'));
  });

  it.each([
    '- ¿Listo?\n- Sí.',
    'JUAN: ¿Listo?\nMARÍA: Sí.',
    '>> ¿Listo?\n>> Sí.',
    '<1>¿Listo?</1>\n<2>Sí.</2>',
  ])('parts the speakers of %j, even if they came back on one line', (text) => {
    expect([text, text.replace('\n', ' ')].map((each) => layOutCue(each, 'es'))).toEqual([text, text]);
  });

  it.each([
    'Ready?\nMAN 2: Yes.',
    '约翰：好了吗\n玛丽：好了',
    '<1>But I</1>\n<2>No.</2>',
    'Ready?\n<1/>Yes.',
    '[door closes]\nWho is it?',
    'Listen.\n<1>♪ La la ♪</1>',
  ])('keeps the break in %j', (text) => {
    expect(layOutCue(text, 'en')).toBe(text);
  });

  it('changes only white space, and uses two lines whenever two can hold the text', () => {
    const word = fc.stringMatching(/^[a-z]{1,14}[,.]?$/);
    const property = fc.property(fc.array(word, { minLength: 2, maxLength: 25 }), (words) => {
      const text = `<1>${words[0]}</1> <2/>${words.slice(1).join(' ')}`;
      const laidOut = layOutCue(text, 'en');
      const lines = plainText(laidOut).split('\n');
      const fits = (some) => some.join(' ').length <= 42;
      const twoHold = words.some((_, at) => fits(words.slice(0, at)) && fits(words.slice(at)));
      expect(keepsPlaceholders(text, laidOut)).toBe(true);
      expect(lines.join(' ')).toBe(words.join(' '));
      expect(lines.filter((line) => line.length > 42)).toEqual([]);
      expect(lines.length <= 2).toBe(twoHold);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it.each([
  ['Bring a coat,\nit is cold.', 'Bring a coat, it is cold.'],
  ['Who is it?\n<1>-Only me.</1>', 'Who is it?\n<1>-Only me.</1>'],
  ['<1>Bring a coat,</1>\n<2>it is cold.</2>', '<1>Bring a coat,</1> <2>it is cold.</2>'],
  ['JOHN: I have one\nthing to say: go.', 'JOHN: I have one thing to say: go.'],
  ['I HAVE ONE\nTHING TO SAY: GO.', 'I HAVE ONE THING TO SAY: GO.'],
  ['♪ Row, row\nyour boat ♪', '♪ Row, row your boat ♪'],
  ['It fell to\n-5 overnight.', 'It fell to -5 overnight.'],
  ['我们先去，\n然后回来。', '我们先去，然后回来。'],
  ['\u202bשלום\u202c\n\u202bלכולם\u202c', 'שלום לכולם'],
])('flattens %j', (text, flat) => {
  expect(flattenCue(text)).toBe(flat);
});

it.each([
  ['e\u0301\n<1>a</1>\u200f', 'fr', 2],
  ['👩‍👩‍👧 a', 'en', 3],
  ['GPS です', 'ja', 4],
  ['น้ำ', 'th', 1],
])('counts the characters of %j', (text, language, count) => {
  expect(charactersOf(text, normsOf(language))).toBe(count);
});
