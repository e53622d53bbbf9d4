import { detectFormat } from '#formats';
import { describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { opened } from './opened.js';

const text = (content) => opened('book.txt', content);
const WRAPPED = readFileSync('tests/formats/samples/txt/wrapped.txt', 'utf8');

describe('reading', () => {
  it('unwraps prose, keeps the lines of verse and gives each list item a unit', async () => {
    const { units } = await text(WRAPPED);
    expect(units.map(({ kind, section, text }) => [kind, section, text])).toEqual([
      ['heading', 0, 'CHAPTER I.'],
      [
        'paragraph',
        0,
        expect.stringMatching(/board could say .* lake\. The timetable at <1\/> was no help\.$/),
      ],
      ['verse', 0, expect.stringMatching(/^The water keeps no footprints,\nThe wind/)],
      ['heading', 1, 'CHAPTER II.'],
      ['paragraph', 1, 'She had packed:'],
      ['paragraph', 1, '- a coat'],
      ['paragraph', 1, expect.stringMatching(/harbour and not worth the carrying$/)],
    ]);
  });

  it('takes title, author and language from Gutenberg boilerplate, and sets it aside', async () => {
    const book = await text(WRAPPED);
    expect(book).toMatchObject({ title: 'The Ferry', author: 'Ada Marsh', language: 'en' });
    expect(book.exclusions.map(({ text }) => text.split('\n').at(-1))).toEqual([
      'Produced by a volunteer',
      '* * *',
      'This licence stays as it is.',
    ]);
  });

  it('finds paragraphs where no blank line parts them', async () => {
    const indented =
      '  It was the first of May, and all the boats were out on the lake\nby six in the morning, as they were every year at that season too.\n' +
      '  Nobody stayed at home but the old miller, who had no love for the\nwater.\n';
    expect((await text(indented)).texts).toHaveLength(2);
    expect((await text('It rained.\n"Did it?"\nIt did.\n')).texts).toHaveLength(3);
  });

  it.each([
    'Chapter 12: The Storm',
    'Capítulo primero. Que trata del hidalgo',
    'Erstes Kapitel',
    'Глава 3',
    '第十二章 风暴',
    'BOOK THE FIRST',
    'XIV',
    '1.2.3',
    'Prólogo',
  ])('starts a chapter at "%s"', async (title) => {
    expect((await text(`It began.\n\n${title}\n\nIt went on.\n`)).sections).toEqual([{ title }]);
  });

  it.each(['Part of it was true.', 'Book two seats, please.', 'NO!', 'Chapter and verse were quoted'])(
    'starts no chapter at "%s"',
    async (line) => {
      expect((await text(`It began.\n\n${line}\n\nIt went on.\n`)).sections).toEqual([]);
    },
  );

  it('makes no chapters of a table of contents', async () => {
    const contents = [1, 2, 3, 4].map((number) => `Chapter ${number}\n\n`).join('');
    expect((await text(`${contents}Chapter 1\n\nIt began.\n`)).sections).toEqual([{ title: 'Chapter 1' }]);
  });

  it('does not take a file of an unknown kind for text', () => {
    expect(() => detectFormat({ name: 'data.xyz', bytes: Buffer.from('Some words.') })).toThrow(
      /not in a format/,
    );
  });
});

describe('writing', () => {
  it('wraps as the source does, with its line ends', async () => {
    const book = await text(WRAPPED.replaceAll('\n', '\r\n'));
    const written = await book.print(book.texts.with(1, `${'palabra '.repeat(18)}<1/>`));
    const line = Array(8).fill('palabra').join(' ');
    expect(written).toContain(
      `\r\n${line}\r\n${line}\r\npalabra palabra https://example.org/ferry_times\r\n\r\n`,
    );
  });

  it.each(['* * *', '', 'Uno.\n\nDos.\nTres.', '*** END OF THE PROJECT GUTENBERG EBOOK ***', '- a\n- b'])(
    'keeps the number of units when one becomes %j',
    async (translation) => {
      const book = await text('One.\n\nTwo.\n\nThree.\n');
      expect((await text(await book.write(['Uno.', translation, 'Tres.']))).texts).toHaveLength(3);
    },
  );

  it('keeps lines apart that no longer end like sentences', async () => {
    const book = await text('It rained.\nIt snowed.\nIt thawed.\n');
    expect((await text(await book.write(['llovió', 'nevó', 'desheló']))).texts).toHaveLength(3);
  });

  it('puts each translation after its source', async () => {
    expect(await (await text('One.\n\nTwo.')).print(['Uno.', 'Dos.'], { bilingual: true })).toBe(
      'One.\n\nUno.\n\nTwo.\n\nDos.',
    );
  });

  it('marks a right-to-left line that starts with a foreign name', async () => {
    expect(await (await text('Tom came.')).print(['Tom בא.'], { language: 'he' })).toBe('\u200fTom בא.');
  });

  it('reports a lost scene break', async () => {
    expect(await (await text(WRAPPED)).validate(WRAPPED.replace('* * *', ''))).toMatchObject([
      { code: 'kept-text-lost' },
    ]);
  });
});
