import { describe, expect, it } from '@jest/globals';
import { epub } from '#formats/epub/codec';
import { openArchive } from '#formats/zip/index';
import sample from '../samples/epub/epub3.js';
import { book, xhtml } from './books.js';

const member = (source, name) => Buffer.from(openArchive(source).read(`B/${name}`)).toString();
const oneChapter = (rest = {}) => book({ chapters: { 'a.xhtml': xhtml('<p>Rain.</p>') }, ...rest });

async function translate(source, options) {
  const reading = await epub.read(source);
  const texts = reading.document.units.map(({ text }) => `${text}!`);
  return { name: source.name, bytes: await reading.write(texts, options) };
}

describe('reading an EPUB', () => {
  it('takes the metadata, the pages, the nav and the NCX', async () => {
    const { units, ...document } = (await epub.read(oneChapter())).document;
    expect(document).toMatchObject({ title: 'The Ferry', author: 'Ann Shore', language: 'en' });
    expect(units.map(({ text }) => text).join('|')).toBe(
      'The Ferry|A crossing in the rain.|A page|Rain.|A page|Part 1|The Ferry|Part 1',
    );
  });

  it.each([2, 3])('finds chapters from the contents of EPUB %i, within and across files', async (version) => {
    const chapters = {
      'a.xhtml': xhtml('<h1 id="a">I</h1><p>one</p><h1 id="b">II</h1>'),
      'b.xhtml': xhtml('<p>two</p>'),
      'c.xhtml': xhtml('<h1>III</h1><p>three</p>'),
    };
    const contents = Object.entries({ 'a.xhtml#a': 'First', 'a.xhtml#b': 'Second' });
    const { units, sections } = (await epub.read(book({ chapters, contents, version }))).document;
    const chapterOf = (text) => sections[units.find((unit) => unit.text === text).section].title;
    expect(['one', 'two', 'three'].map(chapterOf)).toEqual(['First', 'Second', 'III']);
  });

  const encrypted = (algorithm) => ({
    members: {
      'META-INF/encryption.xml': `<encryption><EncryptedData><EncryptionMethod Algorithm="${algorithm}"/></EncryptedData></encryption>`,
    },
  });

  it('accepts scrambled fonts', async () => {
    const { document } = await epub.read(oneChapter(encrypted('http://www.idpf.org/2008/embedding')));
    expect(document.title).toBe('The Ferry');
  });

  it.each([
    ['DRM', encrypted('http://www.w3.org/2001/04/xmlenc#aes128-cbc')],
    ['not text', { chapters: { 'a.xhtml': Uint8Array.from({ length: 999 }, (_, i) => i * 37) } }],
    [
      'lacks its chapter',
      { members: { 'B/package.opf': member(oneChapter(), 'package.opf').replace('a.xhtml', 'b.xhtml') } },
    ],
    ['entity expansion', { chapters: { 'a.xhtml': '<!DOCTYPE a [<!ENTITY a "&b;&b;">]><a>&a;</a>' } }],
    ['extreme nesting', { chapters: { 'a.xhtml': xhtml('<div>'.repeat(9999)) } }],
    ['container.xml', { members: { 'META-INF/container.xml': '<container/>' } }],
  ])('refuses with "%s"', (cause, rest) => expect(epub.read(oneChapter(rest))).rejects.toThrow(cause));
});

describe('writing an EPUB', () => {
  it('sets the language and direction, and declares the cover', async () => {
    const written = await translate(oneChapter(), { language: 'ar' });
    expect(member(written, 'a.xhtml')).toContain('xml:lang="ar" dir="rtl">');
    expect(member(written, 'toc.ncx')).toContain('xml:lang="ar"');
    for (const part of [
      '>ar</dc:language>',
      'direction="rtl"',
      'properties="cover-image"',
      'name="cover" content="art"',
    ])
      expect(member(written, 'package.opf')).toContain(part);
  });

  it.each([
    ['en', true, 'ltr'],
    ['zh-Hant', false, 'rtl'],
  ])('sets a vertical book as %s needs', async (language, horizontal, progression) => {
    const source = oneChapter({
      language: 'ja',
      css: 'html{-epub-writing-mode: vertical-rl}',
      spine: ' page-progression-direction="rtl"',
    });
    const written = await translate(source, { language });
    expect(member(written, 'toc.ncx')).not.toContain('<style');
    expect(member(written, 'a.xhtml').includes('horizontal-tb')).toBe(horizontal);
    expect(member(written, 'package.opf')).toContain(`direction="${progression}"`);
    expect(await epub.validate(written, source, { language })).toEqual([]);
  });
});

describe('validating an EPUB', () => {
  it.each([
    ['not-well-formed', 'one.xhtml', '</h1>', ''],
    ['anchor-lost', 'one.xhtml', 'id="r1"', ''],
    ['id-repeated', 'one.xhtml', '<ul>', '<ul id="top">'],
    ['link-added', 'one.xhtml', '<ul>', '<a href="gone.xhtml"/><ul>'],
    ['link-lost', 'toc.ncx', '<content src="one.xhtml"/>', ''],
    ['language-tag', 'one.xhtml', 'xml:lang="ar"', 'xml:lang="en"'],
    ['language-tag', 'package.opf', '>ar<', '>en<'],
    ['direction', 'one.xhtml', 'dir="rtl"', ''],
    ['direction', 'package.opf', '"rtl"', '"ltr"'],
    ['title-missing', 'package.opf', 'The Ferry!', ' '],
    ['member-changed', 'style.css', '', 'p{}'],
    ['unreadable', 'package.opf', '</spine>', ''],
  ])('finds %s in %s', async (code, name, from, to) => {
    const written = await translate(sample, { language: 'ar' });
    const bytes = openArchive(written).rewrite([[`B/${name}`, member(written, name).replace(from, to)]]);
    const findings = await epub.validate({ ...written, bytes }, sample, { language: 'ar' });
    expect(findings.map((finding) => finding.code)).toEqual([code]);
  });

  it('finds a wrong mimetype', async () => {
    const bytes = openArchive(sample).rewrite([['mimetype', 'application/zip']]);
    expect(await epub.validate({ ...sample, bytes }, sample, {})).toMatchObject([{ code: 'mimetype' }]);
  });
});
