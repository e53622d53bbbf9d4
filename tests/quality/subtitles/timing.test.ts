import { cutCues, fitTimes, professionalChecks } from '#quality/subtitles/index';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';

const letters = (count) => 'abcd '.repeat(count).slice(0, count - 1) + '.';

describe('fitTimes', () => {
  const cue = (start, end, length, sourceLength = 10) => ({
    start,
    end,
    text: letters(length),
    source: letters(sourceLength),
  });
  const fit = (...cues) => {
    const { ends, condense } = fitTimes(cues, 'en', 'nl');
    return { ends: Object.fromEntries(ends), condense: Object.fromEntries(condense) };
  };

  it('extends an end until the cue can be read', () => {
    expect(fit(cue(0, 1000, 34), cue(5000, 6000, 10))).toEqual({ ends: { 0: 2000 }, condense: {} });
  });

  it('stops 50 ms before the next cue in time, and asks for a shorter text', () => {
    expect(fit(cue(1550, 3000, 10), cue(0, 1000, 34))).toEqual({ ends: { 1: 1500 }, condense: { 1: 25 } });
  });

  it('leaves a cue that is no faster than its source', () => {
    expect(fit(cue(0, 1000, 34, 40))).toEqual({ ends: {}, condense: {} });
  });

  it('does not deepen an overlap', () => {
    expect(fit(cue(0, 1000, 34), cue(900, 3000, 10)).ends).toEqual({});
  });

  it('asks for a shorter text where two lines cannot hold it', () => {
    expect(fit(cue(0, 7000, 100))).toEqual({ ends: {}, condense: { 0: 77 } });
  });
});

it('lists the cues that break each norm', () => {
  const checks = professionalChecks(
    [
      { start: 0, end: 3000, text: letters(43) },
      { start: 3040, end: 3500, text: 'a\nb\nc' },
      { start: 4000, end: 12_000, text: `<1>${letters(42)}</1>` },
      { start: 11_000, end: 12_000, text: letters(21) },
    ],
    'en',
  );
  const failed = Object.fromEntries(Object.entries(checks).map(([name, { cues }]) => [name, cues]));
  expect(failed).toEqual({
    lineLength: [0],
    lines: [1],
    readingSpeed: [3],
    shortest: [1],
    longest: [2],
    gaps: [0],
    overlaps: [2],
  });
});

describe('cutCues', () => {
  const said = (pieces, from = 0, more = {}) =>
    pieces.map((text, at) => ({ text, start: from + at * 300, end: from + at * 300 + 280, ...more }));
  const textsOf = (words, language = 'en') =>
    cutCues(words, language).map(({ text }) => text.replaceAll('\n', ' '));

  it('cuts at the end of a sentence', () => {
    const sentences = [
      'Dr. Lane came to the harbour before the sun was up.',
      'Nobody had told her that the ferry was cancelled.',
    ];
    expect(textsOf(said(sentences.join(' ').split(' ')))).toEqual(sentences);
  });

  it('cuts unpunctuated speech at a pause', () => {
    const words = [...said('we left early today'.split(' ')), ...said('nobody saw us go'.split(' '), 2200)];
    expect(textsOf(words)).toEqual(['we left early today', 'nobody saw us go']);
  });

  it('cuts where the speaker changes, and carries speakers and doubts', () => {
    const doubt = { heard: 'forty', alternatives: ['fourteen'] };
    const words = [
      ...said(['how', 'many', 'hives'], 0, { speaker: 'A' }),
      ...said(['forty'], 900, { speaker: 'B', doubt }),
    ];
    expect(cutCues(words, 'en').map(({ text, speaker, doubts }) => [text, speaker, doubts])).toEqual([
      ['how many hives', 'A', undefined],
      ['forty', 'B', [doubt]],
    ]);
  });

  it.each([
    ['characters', (text) => said([...text])],
    ['one piece', (text) => [{ text, start: 0, end: 9000 }]],
  ])('cuts Chinese that comes as %s', (_, wordsOf) => {
    const sentences = ['今天从北京开来的火车又晚点了。', '我们先去对面的小店吃碗面再回来等。'];
    expect(cutCues(wordsOf(sentences.join('')), 'zh').map(({ text }) => text.replace('\n', ''))).toEqual(
      sentences,
    );
  });

  it('places words without times between their neighbours', () => {
    const words = [
      { text: 'one', start: 5000, end: 5300 },
      { text: 'two' },
      { text: 'three', start: 5600, end: 6000 },
    ];
    expect(cutCues(words, 'en')).toMatchObject([{ start: 5000, end: 6000, text: 'one two three' }]);
  });

  it('keeps every word, within the norms and with no overlap', () => {
    const word = fc.record({
      text: fc.stringMatching(/^[a-z]{1,12}[,.?]?$/),
      length: fc.nat(900),
      pause: fc.nat(1200),
    });
    const property = fc.property(fc.array(word, { maxLength: 80, size: 'max' }), (spoken) => {
      let time = 0;
      const words = spoken.map(({ text, length, pause }) => ({
        text,
        start: (time += pause),
        end: (time += length),
      }));
      const cues = cutCues(words, 'en');
      const { lineLength, lines, longest, gaps, overlaps } = professionalChecks(cues, 'en');
      expect(cues.flatMap(({ text }) => text.split(/\s/))).toEqual(words.map(({ text }) => text));
      expect([lineLength, lines, longest, gaps, overlaps].flatMap((check) => check.cues)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
