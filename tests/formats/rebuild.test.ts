import { convert, formatByExtension, mendDocument, readSections, readSource, readTextFirst } from '#formats';
import { lostUnits } from '#formats/proof';
import { describe, expect, it } from '@jest/globals';
import { book, xhtml } from './epub/books.js';

const file = (name, text, encoding = undefined) => ({ name, bytes: Buffer.from(text), encoding });
const textsOf = ({ units }) => units.map(({ text }) => text);
const converted = async (source, id) =>
  `${Buffer.from((await convert(source, formatByExtension(id))).bytes)}`;
const section = async (source, range) =>
  (await readSections(source, await readSource(source), range)).document;

const FILES = {
  txt: (text) => text,
  md: (text) => text,
  html: (text) => `<p>${text}</p>`,
  srt: (text) => `1\n00:00:01,000 --> 00:00:02,000\n${text}\n`,
  vtt: (text) => `WEBVTT\n\n00:01.000 --> 00:02.000\n${text}\n`,
  sbv: (text) => `0:00:01.000,0:00:02.000\n${text}\n`,
  lrc: (text) => `[00:01.00]${text}\n`,
  json: (text) => JSON.stringify({ segments: [{ start: 1, end: 2, text }] }),
  ass: (text) =>
    `[Script Info]\n[Events]\nFormat: Start, End, Text\nDialogue: 0:00:01.00,0:00:02.00,${text}\n`,
  ttml: (text) =>
    `<tt xmlns="http://www.w3.org/ns/ttml"><body><p begin="1s" end="2s">${text}</p></body></tt>`,
};

describe.each(['ISO-8859-1', 'ISO-8859-2', 'ISO-8859-9', 'windows-1250', 'windows-1252', 'windows-1254'])(
  'UTF-8 that is read as %s',
  (encoding) => {
    it.each(Object.keys(FILES))('is mended in %s', async (id) => {
      for (const text of ['A dağ road', 'To Ángel in Győr', 'It’s here', 'And so voilà']) {
        const { document } = await readSource(file(`a.${id}`, FILES[id](text), encoding));
        expect(textsOf(mendDocument(document))).toEqual([text]);
      }
    });

    it('is converted with its mends', async () => {
      expect(await converted(file('a.srt', FILES.srt('A café in Győr'), encoding), 'vtt')).toContain(
        'A café in Győr',
      );
      expect(await converted(file('a.md', 'A café in Győr', encoding), 'html')).toContain('A café in Győr');
    });

    it('keeps its mends in a section', async () => {
      const document = await section(
        file('a.md', '# One\n\nTea.\n\n# Two\n\nA café in Győr.\n', encoding),
        '2',
      );
      expect(textsOf(document)).toEqual(['Two', 'A café in Győr.']);
      expect(document.mends).toMatchObject([{ unit: document.units[1].id, after: 'A café in Győr.' }]);
    });
  },
);

it.each(['Un café', 'IRMÃ', 'Weiß…', '«CAFÉ»'])(
  'leaves %s alone in a true Windows-1252 file',
  async (text) => {
    const bytes = Buffer.from(text.replace('…', '\x85'), 'latin1');
    const { document } = await readSource({ name: 'a.txt', bytes, encoding: 'windows-1252' });
    expect(textsOf(mendDocument(document))).toEqual([text]);
  },
);

describe('a section', () => {
  const BOOK = '# One\n\nTea.[^a]\n\n# Two\n\nMilk.[^b]\n\n# Three\n\nJam.\n\n[^a]: Green.\n\n[^b]: Cold.\n';

  it('comes with the notes that it calls, and no others', async () => {
    expect(textsOf(await section(file('a.md', BOOK), '1'))).toEqual(['One', 'Tea.<1/>', 'Green.']);
  });

  it('may be a range that ends the work', async () => {
    expect(textsOf(await section(file('a.md', BOOK), '2-3'))).toEqual([
      'Two',
      'Milk.<1/>',
      'Three',
      'Jam.',
      'Cold.',
    ]);
  });

  it.each(['0', '4', '3-2', 'two'])('cannot be %s', async (range) => {
    await expect(section(file('a.md', BOOK), range)).rejects.toThrow('has sections 1 to 3');
  });
});

it.each(['epub', 'docx', 'md', 'txt', 'html'])(
  'carries formulas, menus and surplus cells to %s',
  async (id) => {
    for (const source of [
      file('a.html', '<p>Add H<sub>2</sub>O.</p><select><option>Rye<option>Wheat</select>'),
      file('a.md', '| Day | Loaf |\n|---|---|\n| One | Rye | surplus |\n'),
    ]) {
      const { units } = (await readSource(source)).document;
      expect(await lostUnits(await convert(source, formatByExtension(id)), units)).toEqual([]);
    }
  },
);

describe('a rebuild from the text', () => {
  const rebuilt = async (body) =>
    (await readTextFirst(book({ chapters: { 'a.xhtml': xhtml(body) } }))).document;

  it('keeps running text', async () => {
    const document = await rebuilt('<h1>Rain</h1><div>It <span>fell</span> all day.</div>');
    expect(textsOf(document)).toContain('It fell all day.');
    expect(document.exclusions).toEqual([]);
  });

  it('lists what it could not keep', async () => {
    const { exclusions, notices } = await rebuilt('<p>Rain.</p><embed>Only for old readers.</embed>');
    expect(exclusions).toEqual([{ reason: 'lost in the rebuild', text: 'Only for old readers.' }]);
    expect(notices.at(-1)).toMatch(/lacks 1 unit of/);
  });
});
