import { describe, expect, it } from '@jest/globals';
import { html } from '#formats/html/codec';

const sourceOf = (text) => ({ name: 'a.html', bytes: Buffer.from(text), encoding: 'utf-8' });
const read = (text) => html.read(sourceOf(text));
const textsOf = async (text) => (await read(text)).document.units.map((unit) => unit.text);
const write = async (text, texts, options = {}) =>
  new TextDecoder().decode(await (await read(text)).write(texts, options));

describe('units of markup', () => {
  it.each([
    ['text around a block', '<div>One <p>two</p> three</div>', ['One', 'two', 'three']],
    ['markup around a whole unit', '<p><a id=x></a> <b><i>All\n  of it</i></b><br></p>', ['All of it']],
    ['a link around blocks', '<a href=x><h2>One</h2><p>two</p></a>', ['One', 'two']],
    ['a drop cap', '<p><span>W</span><span class=sc>inter came</span> early', ['<1>Winter came</1> early']],
    ['a one-letter word as a drop cap', '<p><span class=dropcap>A</span> dog', ['A dog']],
    ['a one-letter word in italics', '<p><i>I</i> know', ['<1>I</1> know']],
    ['a word cut by an anchor', '<p>un<a id=p></a>seen man', ['unseen<1/> man']],
    ['a word cut by like spans', '<p>a <b>wo</b><b>rd here</b>', ['a <1>word here</1>']],
    ['a word cut by unlike spans', '<p>a <b>wo</b><i>rd</i> here', ['a <1>word</1><2/> here']],
    ['spans that may be lines', '<p><span>one</span><span>Two</span>', ['<1>one</1><2>Two</2>']],
    ['a power', '<p>m<sup>n</sup> miles', ['m<1>n</1> miles']],
    ['ruby', '<p><ruby>山<rp>(<rt>やま<rp>)</ruby>へ', ['山へ']],
    ['blank lines', '<div>a<br>b<br> <br><br>c</div>', ['a<1/>b', 'c']],
    ['a number alone', '<td>4.50<li><a href=#p>12</a>', ['4.50', '12']],
    ['text like a placeholder', '<p>&lt;1&gt;', ['<\\1>']],
    ['a page that wards off browsers', '<html translate=no><p>One', ['One']],
  ])('reads %s', async (_, markup, texts) => expect(await textsOf(markup)).toEqual(texts));

  it('splits a long block at its breaks, even inside a wrapper', async () => {
    const lines = Array.from({ length: 20 }, (_, i) => `${'word '.repeat(20)}${i}`);
    expect(await textsOf(`<font>${lines.join('<br>')}</font>`)).toEqual(lines);
  });

  it('says what lone placeholders show, and lists what it leaves out', async () => {
    const { units, exclusions } = (
      await read('<p>Run <code>ls</code>.<a href=#n><sup>3</sup></a><pre>x = 1</pre><p translate=no>Acme')
    ).document;
    expect(units).toMatchObject([{ text: 'Run <1/>.<2/>', shown: { 1: 'ls', 2: '3' } }]);
    expect(exclusions.map(({ text }) => text)).toEqual(['x = 1', 'Acme']);
  });

  it('gives units their chapter, kind and any other language', async () => {
    const { units, sections } = (
      await read('<html lang=en><h1>A</h1><p lang=en-GB>b<h2>C</h2><p><i lang=fr>d</i>')
    ).document;
    expect(sections).toEqual([{ title: 'A' }, { title: 'C' }]);
    expect(units.map(({ kind, section, language }) => [kind, section, language])).toEqual([
      ['heading', 0, undefined],
      ['paragraph', 0, undefined],
      ['heading', 1, undefined],
      ['paragraph', 1, 'fr'],
    ]);
  });

  it('refuses extreme nesting', () => expect(() => read('<div>'.repeat(50_000))).toThrow('extreme nesting'));
});

describe('writing markup', () => {
  it.each([
    [
      'moves markup',
      '<p> <b>red</b> <i>car</i> </p>',
      ['<2>coche</2> <1>rojo</1>'],
      '<p> <i>coche</i> <b>rojo</b> </p>',
    ],
    ['gives a drop cap the first letter', '<p><b id=c>W</b>inter', ['¿Él?'], '<p><b id=c>¿É</b>l?'],
    ['leaves a joined script whole', '<p><b id=c>W</b>inter', ['شتاء'], '<p><b id=c></b>شتاء'],
    [
      'drops readings and keeps ids',
      '<p><ruby id=r>山<rt>やま</rt></ruby>へ',
      ['<1/>Up'],
      '<p><span id=r></span>Up',
    ],
    ['quotes attributes', '<img alt=Cat>', ['"><x'], '<img alt="&quot;&gt;&lt;x">'],
  ])('%s', async (_, markup, texts, written) => expect(await write(markup, texts)).toBe(written));

  it('reads back the same lines when a translation grows or shrinks past the length that splits', async () => {
    const long = 'word '.repeat(200).trim();
    const grown = `${long}<1/>${long}`;
    expect(await textsOf(await write('<p>a<br>b</p>', [grown]))).toEqual([grown]);
    expect(await textsOf(await write(`<p>${long}<br>${long}</p>`, ['a', 'b']))).toEqual(['a', 'b']);
  });

  it('retags what is translated, and leaves quotations in other languages', async () => {
    const page = '<html lang=en><p lang=en-GB dir=ltr>a <i lang=fr dir=ltr>b</i><p lang=de>c<p lang=it>d';
    expect(await write(page, ['x <1>b</1>', 'y', 'd'], { language: 'he' })).toBe(
      '<html lang="he" dir="rtl"><p lang="he" dir="rtl">x <i lang=fr dir=ltr>b</i><p lang="he">y<p lang=it>d',
    );
    expect(await write('<!DOCTYPE html><p>a', ['b'], { language: 'es' })).toBe(
      '<!DOCTYPE html><html lang="es"><p>b',
    );
  });

  it('repeats no id or picture in a bilingual page', async () => {
    const page = '<p>a <a id=x href=y>b</a> <img src=z> c</p>';
    expect(await write(page, ['d <1>e</1><2/>'], { language: 'es', bilingual: true })).toMatch(
      /^<p>a <a id=x href=y>b<\/a> <img src=z> c<span [^>]*lang="es"[^>]*>d <a href=y>e<\/a><\/span><\/p>$/,
    );
  });

  it('declares UTF-8 in a page that had another encoding', async () => {
    const bytes = Buffer.from('<meta charset=windows-1252><p>café', 'latin1');
    const reading = await html.read({ name: 'a.html', bytes, encoding: 'windows-1252' });
    expect(Buffer.from(await reading.write(['喫茶店'])).toString()).toBe('<meta charset="utf-8"><p>喫茶店');
  });
});
