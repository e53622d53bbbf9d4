import { readSource } from '#formats';
import { convert } from '#formats/convert';
import { epubCheck } from '#providers/epubcheck';
import { companionEpub, listeningText, ownCover, printScript } from '#formats/listening/index';
import { formatByExtension } from '#formats/registry';
import { openArchive } from '#formats/zip/index';
import { describe, expect, it } from '@jest/globals';
import { describeWith } from '../../support/programs.js';

const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const page = (body) =>
  file(
    'a.html',
    `<!doctype html><html lang="en"><head><title>Tides</title></head><body>${body}</body></html>`,
  );
const spoken = ({ sections }) => sections.flatMap(({ lines }) => lines.map(({ translation }) => translation));
const hear = async (source, options = {}) =>
  spoken((await listeningText(source, { language: 'en', ...options })).script);

const BOOK = file(
  'tides.md',
  `---
title: Tides & Moons
author: Ada Reed
---

## Ebb

The water fell.[^1] See [the chart](https://example.org/chart) (https://example.org/raw).

[^1]: By two fathoms.

## Flood

The water rose over 3 km².

## References

Reed, A. On water. 1901.
`,
);

describe('the listening text', () => {
  it.each(['md', 'epub', 'docx', 'html'])(
    'of a book as %s has its chapters, then an appendix',
    async (id) => {
      const edition = id === 'md' ? BOOK : await convert(BOOK, formatByExtension(id), 'en');
      const { script, report } = await listeningText(edition, { language: 'en' });
      expect(script.sections.map(({ title }) => title).slice(-3)).toEqual(['Ebb', 'Flood', 'Appendix']);
      expect(spoken(script).slice(spoken(script).indexOf('Ebb'))).toEqual([
        'Ebb',
        'The water fell. See the chart.',
        'Flood',
        'The water rose over 3 km².',
        'Appendix',
        'By two fathoms.',
        'References',
        'Reed, A. On water. 1901.',
      ]);
      expect(script.sections[0].lines[0]).toMatchObject({
        speaker: 'announcer',
        translation: 'Tides & Moons',
      });
      const { units } = (await readSource(edition)).document;
      expect(report.units.map(({ unit }) => unit)).toEqual(units.map(({ id }) => id));
      expect(report.counts.moved).toBe(3);
      expect(report.units.flatMap(({ removed = [] }) => removed)).toContain('https://example.org/raw');
    },
  );

  it('leaves out what markup calls apparatus, and keeps a caption that informs', async () => {
    const { script, report } = await listeningText(
      page(`<nav><p>Home</p></nav><h1><a href="#top">Tides</a></h1><p><a href="#two">Next chapter</a></p>
        <p>It <span class="pagenum">12</span>ebbs<sup><a href="#n">a</a></sup>.</p>
        <figure><img src="a.png" alt="A quay"><figcaption>The quay at dawn</figcaption></figure>
        <figure><figcaption>Fig. 2</figcaption></figure><p>* * *</p><div class="copyright"><p>No copying.</p></div>`),
    );
    expect(spoken(script)).toEqual(['Tides', 'It ebbs.', 'The quay at dawn']);
    expect(report.units.flatMap(({ reason }) => reason ?? [])).toEqual([
      'metadata',
      'navigation',
      'navigation',
      'attribute',
      'bare caption',
      'nothing to say',
      'licence',
    ]);
  });

  it('drops a plain text’s contents and furniture, and no prose that looks like them', async () => {
    const prose = ['Scanned by the sentry, he passed.', 'Printed in large letters was a name.'];
    const blocks = [
      'CONTENTS',
      'CHAPTER I. The Quay',
      'CHAPTER II. The Bar',
      'CHAPTER I',
      'A _very_ low tide.[1] [Pg 4]',
      'Digitized by Google',
      '- 5 -',
      '[Illustration: The quay]',
      '[1] In March.',
      'CHAPTER II',
      ...prose,
    ];
    expect(await hear(file('a.txt', blocks.join('\n\n')))).toEqual([
      'CHAPTER I',
      'A very low tide.',
      'The quay',
      'CHAPTER II',
      ...prose,
      'Appendix',
      'In March.',
    ]);
  });

  it('keeps verse that follows the contents with no heading', async () => {
    const heard = await hear(
      page('<h2>Contents</h2><p>Low water</p><p>Low water</p><p>the sea goes out<br>the gulls come in</p>'),
    );
    expect(heard).toEqual(['Tides', 'Low water', 'the sea goes out the gulls come in']);
  });

  it('judges a translation by its source, and gives both', async () => {
    const edition = file('a.txt', 'Kopiert von Google\n\nDas Wasser fiel.\n\n[1] Im März.');
    const sources = ['Digitized by Google', 'The water fell.', '[1] In March.'];
    const { script } = await listeningText(edition, { language: 'de', sources });
    expect(script.sections[0].lines).toEqual([
      { unit: 'u2', speaker: 'narrator', source: 'The water fell.', translation: 'Das Wasser fiel.' },
    ]);
    expect(printScript(script)).toBe('Das Wasser fiel.\n\n\nAnhang\n\nIm März.\n');
    await expect(listeningText(edition, { language: 'de', sources: ['One.'] })).rejects.toThrow(
      /3 units and its source 1/,
    );
  });

  it('takes only the selected units', async () => {
    expect(await hear(file('a.txt', 'One came.\n\nTwo came.'), { selected: (at) => at === 1 })).toEqual([
      'Two came.',
    ]);
  });

  it.each([
    [file('a.srt', '1\n00:00:01,000 --> 00:00:02,000\nHello.\n'), /not a book/],
    [{ name: 'a.mp3', bytes: Buffer.alloc(200) }, /not a book/],
    [page('<nav><p>Home</p></nav>'), /no text to speak/],
    [file('a.txt', 'Some words.'), /what language/],
  ])('refuses what cannot be heard: %#', async (source, message) => {
    await expect(listeningText(source)).rejects.toThrow(message);
  });
});

async function companionOf(source) {
  const { script } = await listeningText(source, { language: 'en' });
  return { name: 'companion.epub', bytes: await companionEpub(source, script) };
}

it('a companion EPUB adds the listening text, and changes only the package document', async () => {
  const edition = await convert(BOOK, formatByExtension('epub'), 'en');
  const companion = await companionOf(edition);
  const [before, after] = [edition, companion].map(openArchive);
  expect(before.names.filter((name) => !before.matches(after, name))).toEqual(['EPUB/package.opf']);
  expect((await readSource(companion)).visibleText()).toContain('The water fell. See the chart.');
  expect((await companionOf(edition)).bytes).toEqual(companion.bytes);
  const again = openArchive(await companionOf(companion));
  expect(after.names.filter((name) => !after.matches(again, name))).toEqual(['EPUB/package.opf']);
});

it.each([
  ['image/jpeg', 'photo', { picture: Buffer.from('photo'), titled: false }],
  [
    'image/svg+xml',
    '<svg><image href="data:image/jpeg;base64,cGhvdG8="/></svg>',
    { picture: Buffer.from('photo'), titled: true },
  ],
  ['image/svg+xml', '<svg><rect/></svg>', undefined],
])('the book’s own cover, of type %s: %s', async (mediaType, content, expected) => {
  const images = new Map([['cover', { bytes: Buffer.from(content), mediaType }]]);
  const epub = await formatByExtension('epub').load();
  const bytes = await epub.fromStructure({
    title: 'Tides',
    root: { type: 'root', children: [] },
    images,
    cover: 'cover',
  });
  expect(ownCover({ name: 'a.epub', bytes })).toEqual(expected);
});

describeWith(['epubcheck'], 'under EPUBCheck', () => {
  it('the companion of a Markdown file is valid', async () => {
    const original = await convert(BOOK, formatByExtension('epub'), 'en');
    expect(await epubCheck(await companionOf(BOOK), original)).toEqual([]);
  }, 120_000);
});
