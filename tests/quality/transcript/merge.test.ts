import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { joinWords, mergeRow, mergeTranscripts } from '#quality/transcript/index';

const untimed = (text) => text.split(' ').map((word) => ({ text: word }));
const timed = (text, from = 0, more = {}) =>
  untimed(text).map((word, i) => ({ ...word, start: from + i * 400, end: from + i * 400 + 350, ...more }));

function merged(texts, language = 'en', weights?) {
  const engines = Object.fromEntries(texts.map((text, i) => ['abcde'[i], untimed(text)]));
  return mergeRow({ id: 1, language, engines }, weights).text;
}

describe('the vote', () => {
  it('is better than each engine, and keeps case and punctuation', () => {
    expect(
      merged([
        'Well, we sell to Boston at down. Pack!',
        'well we sail to boston at dawn pack',
        'well we sail two boston at dawn pack',
      ]),
    ).toBe('Well, we sail to Boston at dawn. Pack!');
  });

  it('keeps the comma of a word that the leading engine missed, but does not double one', () => {
    const others = ['Well, by then, our ship sailed.', 'Well, by then, our ship sailed.'];
    expect(merged(['Well, by our ship sailed.', ...others])).toBe(others[0]);
    expect(merged(['Well, by, our ship sailed.', ...others]).match(/,/g)).toHaveLength(2);
  });

  it('moves the capital when a sentence gains or loses its first word', () => {
    expect(merged(['Go. And then stop. We won.', 'go then stop so we won', 'go then stop so we won'])).toBe(
      'Go. Then stop. So we won.',
    );
  });

  it('does not let two weak engines outvote a strong one', () => {
    const texts = ['we sail at dawn', 'we sell at dawn', 'we sell at dawn'];
    expect(merged(texts)).toBe('we sell at dawn');
    expect(merged(texts, 'en', { a: 90, b: 40, c: 40 })).toBe('we sail at dawn');
  });

  it('learns whom to trust from agreement', () => {
    const said = Array.from(
      { length: 200 },
      (_, i) => `w${String.fromCharCode(97 + (i % 26), 97 + Math.floor(i / 26))}`,
    );
    const garbled = (every, mark) => said.map((word, i) => (i % every === 0 ? word + mark : word)).join(' ');
    expect(
      merged([`${garbled(3, 'x')} sell it`, `${garbled(4, 'y')} seal it`, `${said.join(' ')} sail it`]),
    ).toBe(`${said.join(' ')} sail it`);
  });

  it('tells the weaker of two engines by its unfamiliar phrases', () => {
    const said = Array.from({ length: 40 }, (_, i) => `on day ${i} the ship sailed west`).join(' ');
    const garbled = said.replace(/(?<=[1-9] the )ship/g, (_, at) => `sh${'aeiou'[at % 5]}mp`);
    expect(merged([`${garbled} to sea`, `${said} to see`]).endsWith('to see')).toBe(true);
    expect(merged([`${said} to sea`, `${garbled} to see`]).endsWith('to sea')).toBe(true);
  });

  it('follows the surer of two engines, and notes the doubt', () => {
    const [a, b] = [
      timed('we sell at dawn', 0, { confidence: 0.7 }),
      timed('we sail at dawn', 0, { confidence: 0.9 }),
    ];
    expect(mergeTranscripts({ a, b }).map(({ doubt }) => doubt)).toEqual([
      undefined,
      { heard: 'sail', alternatives: ['sell'] },
      undefined,
      undefined,
    ]);
  });

  it('does not double a word that one engine splits', () => {
    expect(merged(['our healthcare plan', 'our health care plan'])).toMatch(/^our health ?care plan$/);
  });

  it('keeps what one of two engines heard after the other stopped', () => {
    const text = 'the quick brown fox jumps over a lazy dog and runs away';
    expect(merged(['the quick brown', text])).toBe(text);
  });

  it.each([
    ['Mr. Li paid $3.50, or -4.5% of U.S. sales (e.g. C++ & R&D).', 'en'],
    ['¿Qué pasó? ¡«Nada», señor!', 'es'],
    ['Er kam um 20:15 Uhr.', 'de'],
    ['مرحبا، كيف حالك؟', 'ar'],
  ])('leaves a lone engine’s %s as it is', (text, language) => {
    expect(merged([text], language)).toBe(text);
  });
});

describe('numbers', () => {
  it.each([
    ['$3.5 million', 'three point five million dollars'],
    ['2021', 'twenty twenty one'],
    ['105%', 'a hundred and five percent'],
    ['$1.20', 'one dollar and twenty cents'],
    ['22nd', 'twenty second'],
    ['12,000', 'twelve thousand'],
  ])('counts %s and "%s" as one vote, and writes the figure', (figure, words) => {
    expect(merged([`it was ${words} then`, `it was ${figure} then`, 'it was 9 then'])).toBe(
      `it was ${figure} then`,
    );
  });

  it('does not mix a figure with its spelling in another language', () => {
    expect(merged(['en 2023 llegó', 'en dos mil veinte y tres llegó'], 'es', { a: 1, b: 0.9 })).toBe(
      'en 2023 llegó',
    );
  });
});

it('votes by character where there are no spaces', () => {
  expect(
    merged(
      ['今天 天汽 很好， 我们 去 公园。', '今 天 天 气 很 好 我 门 去 公 园', '今天天气很好我们去公圆'],
      'zh',
    ),
  ).toBe('今天天气很好，我们去公园。');
});

describe('made-up text', () => {
  const loop = 'thank you '.repeat(30).trim();

  it('drops a loop, and takes the other engine’s words in its place', () => {
    expect(merged([`so ${loop} bye`])).toBe('so thank you bye');
    expect(merged([`so ${loop} bye`, 'so thank you all for coming bye'])).toBe(
      'so thank you all for coming bye',
    );
  });

  it('keeps repetition that is short, or that a second engine heard', () => {
    expect(merged(['no no no no'])).toBe('no no no no');
    expect(merged([loop, loop])).toBe(loop);
  });

  it('drops words over a silence, measured or heard as such by another engine', () => {
    const a = [...timed('Come in.'), ...timed('Thanks for watching!', 20_000)];
    expect(joinWords(mergeTranscripts({ a }, { silences: [{ start: 1000, end: 30_000 }] }))).toBe('Come in.');
    expect(joinWords(mergeTranscripts({ a, b: timed('come in') }))).toBe('Come in.');
    expect(mergeTranscripts({ a })).toHaveLength(5);
  });

  it('drops fillers and tags', () => {
    expect(merged(['Um, we <unk> won, uh. [noise] Good.'])).toBe('We won. Good.');
  });
});

describe('times and speakers', () => {
  it('come from the engines that have them', () => {
    const a = [...timed('are you', 0, { speaker: 'A' }), ...timed('yes', 2000, { speaker: 'B' })];
    expect(
      mergeTranscripts({ a, b: untimed('are you there yes'), c: untimed('are you there yes') }),
    ).toMatchObject([
      { start: 0, speaker: 'A' },
      { start: 400 },
      { text: 'there', start: 750, end: 1050, speaker: 'A' },
      { start: 2000, end: 2350, speaker: 'B' },
    ]);
  });

  it('are in order for any input, whatever order the engines come in', () => {
    const time = fc.option(fc.nat(5000), { nil: undefined });
    const text = fc.constantFrom('a', 'b.', 'The', '$5', 'five', '好', '?', '', 'x y', 'um');
    const words = fc.array(fc.record({ text, start: time, end: time }), { maxLength: 25 });
    const property = fc.property(words, words, words, (a, b, c) => {
      const result = mergeTranscripts({ a, b, c }, { language: 'en' });
      const times = result.flatMap(({ start, end }) => (start === undefined ? [] : [start, end]));
      expect(times).toEqual(times.filter(Number.isInteger).sort((x, y) => x - y));
      expect([0, 2 * result.length]).toContain(times.length);
      expect(result.every((word) => word.text && word.confidence >= 0 && word.confidence <= 1)).toBe(true);
      expect(mergeTranscripts({ c, a, b }, { language: 'en' })).toEqual(result);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
