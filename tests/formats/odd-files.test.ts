import { BadInput } from '#contracts';
import { readSource, seenText } from '#formats';
import { expect, it } from '@jest/globals';
import { docx, paragraph, run } from './docx/files.js';
import { book, xhtml } from './epub/books.js';
import { lines, makePdf, text } from './pdf/make-pdf.js';

const file = (name, text) => ({ name, bytes: Buffer.from(text), encoding: 'utf-8' });
const textsOf = async (source) => (await readSource(source)).document.units.map(({ text }) => text);
const cue = (number, text) => `${number}\n00:00:0${number},000 --> 00:00:0${number},900\n${text}\n\n`;

it.each([
  ['a.txt', 'Rain.\n\n[Illustration: The mill]\n', ['Rain.', '[Illustration: The mill]']],
  ['a.srt', cue(1, '[door slams]') + cue(2, '(SIGHS)'), ['[door slams]', '(SIGHS)']],
  ['a.srt', `${cue(1, 'Hello.')}2\n\n${cue(3, 'Goodbye.')}`, ['Hello.', 'Goodbye.']],
  ['a.html', '<h1>Bread<small>a guide</small></h1>', ['Bread<1>a guide</1>']],
  [
    'a.html',
    '<p><span class="line">we sail</span><span class="line">at dawn</span></p>',
    ['<1>we sail</1><2>at dawn</2>'],
  ],
  [
    'a.html',
    '<p>So <span class="pagebreak">the next page began.</span></p>',
    ['So <1>the next page began.</1>'],
  ],
  ['a.html', '<p>So <span class="pagenum">[Pg xiv]</span> on.</p>', ['So <1/> on.']],
])('reads %s: %j', async (name, text, expected) => {
  expect(await textsOf(file(name, text))).toEqual(expected);
});

const mono = (text) => run(text, '<w:rFonts w:ascii="Courier New"/>');

it('takes a wholly monospaced paragraph of a DOCX for code', async () => {
  const source = docx(paragraph(run('Run this ') + mono('now')) + paragraph(mono('npm install')));
  const { units, exclusions } = (await readSource(source)).document;
  expect(units).toHaveLength(1);
  expect(exclusions).toEqual([{ reason: 'code', text: 'npm install' }]);
});

it('takes preformatted paragraphs for code only where they are the few', async () => {
  const typed = paragraph(run('Dear Ada,'), '<w:pStyle w:val="Preformatted Text"/>');
  expect(await textsOf(docx(typed))).toEqual(['Dear Ada,']);
  expect(await textsOf(docx(paragraph(run('Type:')) + typed))).toEqual(['Type:']);
  const prose = 'A listing has many short lines, and is still the lesser part of this page.';
  expect(await textsOf(docx(paragraph(run(prose)) + typed.repeat(9)))).toEqual([prose]);
});

it('translates a typescript', async () => {
  expect(await textsOf(docx(paragraph(mono('Night.')) + paragraph(mono('She waits.'))))).toEqual([
    'Night.',
    'She waits.',
  ]);
});

it('does not count a control character, which no file shows', () => {
  expect(seenText('two\x18 waves')).toBe(seenText('two waves'));
});

it.each([
  ['brackets after a code fence', `a\n\n\`\`\`\nb\n\`\`\`\n\n${'['.repeat(600)}`, /extreme nesting/],
  ['stray brackets', `a ${']'.repeat(4000)}`, /over 3000 brackets/],
  ['unclosed comments', `a ${'<!--'.repeat(4000)}`, /over 3000 brackets/],
])('refuses Markdown with a flood of %s', async (_, text, cause) => {
  await expect(readSource(file('a.md', text))).rejects.toThrow(cause);
});

it.each([
  ['lists', '- a\n\nRain.\n\n', 200],
  ['underlined headings', 'Rain\n---\n', 200],
  ['escapes in one paragraph', '{\\\\i a 1}', 600],
])('reads Markdown with many %s in time that grows with its size', async (_, piece, count) => {
  const cpuTimeFor = async (texts) => {
    const before = process.cpuUsage();
    for (const text of texts) await readSource(file('a.md', text));
    const { user, system } = process.cpuUsage(before);
    return user + system;
  };
  const parts = Array(40).fill(piece.repeat(count));
  const apart = await cpuTimeFor(parts);
  // A collection of garbage can fall in one reading. Growth by the square is in all three.
  let joined = Infinity;
  for (let i = 0; i < 3 && joined >= 2.5 * apart; i++) joined = await cpuTimeFor([parts.join('')]);
  expect(joined).toBeLessThan(2.5 * apart);
});

it.each([
  ['a misspelt tag inside ruby', '<p><ruby>山<rtt>やま</rt></ruby>に<ruby>登<rt>のぼ</rt></ruby>る</p>'],
  ['markup in an attribute of an empty tag', '<p>Rain<span title="<br/>two"/> fell.</p>'],
])('reads back an EPUB with %s', async (_, body) => {
  const reading = await readSource(book({ chapters: { 'a.xhtml': xhtml(body) } }));
  const texts = reading.document.units.map(({ text }) => `${text}ж`);
  expect(await textsOf({ name: 'a.epub', bytes: await reading.write(texts) })).toEqual(texts);
});

it('refuses more tags than memory would hold', async () => {
  await expect(readSource(file('a.html', '<a>'.repeat(8_000_001)))).rejects.toThrow(/8 million tags/);
});

it('refuses a damaged mimetype on reading, not on writing', async () => {
  const source = book({ chapters: { 'a.xhtml': xhtml('<p>Rain.</p>') } });
  source.bytes[Buffer.from(source.bytes).indexOf('application/epub+zip')] ^= 1;
  await expect(readSource(source)).rejects.toThrow(BadInput);
});

it('makes no chapter of the author and date under the title of a PDF', async () => {
  const { document } = await readSource(
    makePdf([
      [
        text(60, 80, 'The Harbour', { size: 20 }),
        text(60, 130, 'Ann Shore', { size: 12 }),
        text(60, 170, 'Abstract', { size: 14, font: 'bold' }),
        lines(60, 200, ['The boats came in before the storm, and the men', 'hauled them high up the beach.']),
      ],
    ]),
  );
  expect(document.units.find((unit) => unit.text === 'Ann Shore').kind).toBe('paragraph');
});
