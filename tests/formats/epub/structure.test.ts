import { afterEach, describe, expect, it } from '@jest/globals';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { epub } from '#formats/epub/codec';
import { epubCheck } from '#providers/epubcheck';
import { html } from '#formats/html/codec';
import { openArchive } from '#formats/zip/index';
import { describeWith } from '../../support/programs.js';
import { book, PIXEL, xhtml } from './books.js';

const SOUND = `# One

Some *stress*, **weight** and [a site](https://example.org/).[^1] See [the next](#2-más).

| Fare | Price |
| ---- | ----- |
| Adult | 4.50 |

# 2 más

![A dot](dot.png)

- Rope
- Tar

[^1]: A *note*.
`;

const AWKWARD = `${SOUND}
- [x] Done

[Run](javascript:alert(1)), [gone](#nowhere), ![Lost](lost.png), [a call[^2]](https://example.org/) and<br>more.

<div onclick="x()">Raw <b>block</b><script>x()</script></div>

| Right |
| --: |
| 1 |

[^2]: Second.
[^3]: Never called.
`;

const structureOf = (markdown) => ({
  title: 'Fish & <chips>',
  author: 'Ann Shore',
  language: 'he',
  root: fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }),
  images: new Map(['dot.png', 'front'].map((key) => [key, { bytes: PIXEL, mediaType: 'image/png' }])),
  cover: 'front',
});

/** A tree's types, text and links. */
const outline = ({ type, value, url, children }) =>
  type === 'image' ? type : (value ?? [type, url && decodeURI(url), children?.map(outline)]);

describe.each([
  ['EPUB', epub],
  ['HTML', html],
])('converting through %s', (_, codec) => {
  const build = async (markdown) => ({
    name: 'built',
    bytes: await codec.fromStructure(structureOf(markdown)),
    encoding: 'utf-8',
  });

  it('keeps headings, emphasis, links, notes, tables and pictures', async () => {
    const { root, images, cover, ...metadata } = await codec.toStructure(await build(SOUND));
    expect(metadata).toEqual({ title: 'Fish & <chips>', author: 'Ann Shore', language: 'he' });
    expect(root.children.slice(cover ? 1 : 0).map(outline)).toEqual(
      structureOf(SOUND).root.children.map(outline),
    );
    expect([...images.values()].map(({ bytes }) => PIXEL.equals(bytes))).toContain(true);
  });

  it('keeps the words of what it cannot carry, and no script', async () => {
    const built = await build(AWKWARD);
    const text = (await codec.read(built)).visibleText();
    for (const words of ['Run, gone', 'Lost', 'Raw block', 'Second.', 'Never called.'])
      expect(text).toContain(words);
    const files = codec === epub ? openArchive(built).names.map(openArchive(built).read) : [built.bytes];
    expect(files.join()).not.toMatch(/script|onclick/);
  });

  it('gives the same bytes each time', async () =>
    expect(await build(AWKWARD)).toEqual(await build(AWKWARD)));
});

it('builds an EPUB with a file a chapter', async () => {
  const { document } = await epub.read({
    name: 'a.epub',
    bytes: await epub.fromStructure(structureOf(SOUND)),
  });
  expect(document.sections).toEqual([{ title: 'One' }, { title: '2 más' }]);
  expect(document.units.find(({ kind }) => kind === 'note').id).toMatch('chapter-1.xhtml');
});

describeWith(['java', 'epubcheck'], 'EPUBCheck', () => {
  const path = process.env.PATH;
  afterEach(() => void (process.env.PATH = path));

  it('passes a built EPUB', async () => {
    const built = { name: 'a.epub', bytes: await epub.fromStructure(structureOf(AWKWARD)) };
    expect(await epubCheck(built, { name: 'none', bytes: PIXEL })).toEqual([]);
  });

  it('reports only the errors that the source lacks', async () => {
    const withBody = (body) =>
      book({ version: 2, chapters: { 'a.xhtml': xhtml(`<p><center/>${body}</p>`) } });
    const findings = await epubCheck(withBody('<a href="gone.xhtml">On</a>'), withBody(''));
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('RSC-007 in B/a.xhtml')]);
  });

  it('says nothing where it is not installed', async () => {
    process.env.PATH = '';
    expect(await epubCheck(book({ chapters: {} }), book({ chapters: {} }))).toBeUndefined();
  });
});
