import { readSource } from '#formats';
import { makeArchive, openArchive } from '#formats/zip/index';
import { describe, expect, it } from '@jest/globals';
import report from '../samples/docx/report.js';
import { opened } from '../text/opened.js';
import { bookmark, docx, paragraph, run } from './files.js';

const open = ({ name, bytes }) => opened(name, bytes);
const partOf = (bytes, path = 'word/document.xml') =>
  Buffer.from(openArchive({ name: '', bytes }).read(path)).toString();
const upper = (texts) => texts.map((text) => text.toUpperCase());

describe('reading', () => {
  it('finds every story, with few placeholders', async () => {
    const { units, sections, exclusions } = await open(report);
    expect(units.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
      'paragraph: Tides<1/>',
      'heading: Tides',
      'paragraph: The sea rises <1>twice</1><2/> a day.<3/>',
      'paragraph: <1>Table <2/></1> lists <3>the ports</3>',
      'paragraph: It is <1/><2>high</2><3> at noon</3><4/><5> in Brest</5>',
      'paragraph: See<1/> and <2/>here.',
      'attribute: Box number 7',
      'caption: No bathing',
      'attribute: Box number 8',
      'caption: Mind the <1>gap</1>',
      'cell: Port',
      'cell: 4.5',
      'paragraph: The end.',
      'note: In most places.',
      'note: Roughly.',
      'note: Is it?',
      'caption: Page <1/>',
    ]);
    expect(units[2].shown).toEqual({ 2: '1', 3: '2' });
    expect(sections).toEqual([{ title: 'Tides' }]);
    expect(exclusions).toContainEqual({ reason: 'tracked deletion', text: 'low' });
  });

  it('joins runs that differ only in language, and words that a bookmark splits', async () => {
    const content =
      run('Gar', '<w:b/>') + bookmark(1, '_GoBack', '') + run('den', '<w:b/><w:lang w:val="de"/>');
    expect((await open(docx(paragraph(content)))).texts).toEqual(['Garden']);
  });

  it('leaves code and the readings of ruby out', async () => {
    const ruby = `<w:r><w:ruby><w:rt>${run('うみ')}</w:rt><w:rubyBase>${run('海')}</w:rubyBase></w:ruby></w:r>`;
    const file = await open(
      docx(paragraph(ruby + run('です')) + paragraph(run('let a'), '<w:pStyle w:val="SourceCode"/>')),
    );
    expect(file.texts).toEqual(['海です']);
    expect(file.exclusions.map(({ reason }) => reason)).toEqual(['ruby reading', 'code']);
  });

  const compoundFile = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(600)]);
  it.each([
    ['locked.docx', compoundFile, /password/],
    ['old.doc', compoundFile, /old Office format/],
    ['cut.docx', report.bytes.subarray(0, 900), /damaged/],
    ['sheet.docx', makeArchive([['xl/workbook.xml', '<a/>']]), /no Word document/],
    ['deep.docx', docx('<w:sdt>'.repeat(9999) + '</w:sdt>'.repeat(9999)).bytes, /extreme nesting/],
  ])('refuses %s', async (name, bytes, cause) => {
    await expect(readSource({ name, bytes })).rejects.toMatchObject({
      name: 'BadInput',
      message: expect.stringMatching(cause),
    });
  });
});

describe('writing', () => {
  it('writes a text box to both of its copies, and a drop cap from the translation', async () => {
    const file = await open(report);
    const xml = partOf(
      await file.write(file.texts.with(2, 'El mar <1>sube</1><2/><3/>').with(7, 'No bañarse')),
    );
    expect(xml.match(/No bañarse/g)).toHaveLength(2);
    expect(xml).toMatch(
      /dropCap.*?<w:t>E<\/w:t>.*?>l mar <.*?<w:b\/><\/w:rPr><w:t xml:space="preserve">sube</,
    );
  });

  it('sets language and direction, in the order that Word requires', async () => {
    const file = await open(
      docx(paragraph(run('Sea', '<w:b/><w:sz w:val="30"/><w:u/>'), '<w:keepNext/><w:jc w:val="both"/>')),
    );
    const written = await file.write(['بحر'], { language: 'ar' });
    expect(partOf(written)).toContain(
      '<w:keepNext/><w:bidi/><w:jc w:val="both"/></w:pPr><w:r><w:rPr><w:b/><w:bCs/><w:sz w:val="30"/><w:szCs w:val="30"/><w:u/><w:rtl/><w:lang w:val="ar" w:bidi="ar"/>',
    );
    const back = await opened('back.docx', written);
    expect(back.language).toBe('ar');
    expect(partOf(await back.write(['Mar'], { language: 'es' }))).not.toMatch(/w:bidi|w:rtl/);
  });

  it('unbinds a content control, which Word would fill in again', async () => {
    const file = await open(report);
    expect(partOf(await file.write(upper(file.texts), { language: 'es' }))).not.toContain('dataBinding');
  });

  it('repeats no counter, note, bookmark or list number in a bilingual file', async () => {
    const file = await open(report);
    const xml = partOf(await file.write(upper(file.texts), { bilingual: true }));
    const counts = [/SEQ/g, /footnoteReference/g, /bookmarkStart/g, /HYPERLINK/g].map(
      (each) => xml.match(each).length,
    );
    expect(counts).toEqual([1, 2, 2, 2]);
    expect(xml).toMatch(/The end\..*<w:numId w:val="0"\/><\/w:numPr><w:sectPr\/>.*THE END/);
  });

  it('reports a lost note call and a missing language', async () => {
    const file = await open(report);
    const xml = partOf(await file.write(upper(file.texts))).replace('<w:footnoteReference w:id="2"/>', '');
    const broken = openArchive(report).rewrite([['word/document.xml', xml]]);
    expect((await file.validate(broken, { language: 'es' })).map(({ code }) => code)).toEqual([
      'markup-changed',
      'language-tag',
    ]);
  });
});
