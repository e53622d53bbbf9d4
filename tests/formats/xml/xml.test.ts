import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { splice } from '#formats/splice';
import {
  decodeXml,
  descendants,
  encodeXml,
  escapeAttribute,
  escapeXml,
  parseXml,
  setAttribute,
  textOf,
  valueOf,
} from '#formats/xml/index';

const parse = (text) => parseXml(text, 'a.xml');

describe('parsing XML', () => {
  const text = `\r\n<?xml version="1.0"?>\r\n<!-- top --><r xmlns="urn:r" xmlns:w="urn:w">😀\r\n&nbsp;<!-->x--><?pi a?><w:b a = 'a"' w:c="&lt;>"/><![CDATA[<x>]]><i>in<!--c--></i ></r>`;
  const source = (start, end) => text.slice(start, end);

  it('places every node in the source', () => {
    const { children } = parse(text);
    expect(children.map(({ start, end }) => source(start, end))).toEqual([
      '😀\r\n&nbsp;',
      '<!-->x-->',
      '<?pi a?>',
      `<w:b a = 'a"' w:c="&lt;>"/>`,
      '<![CDATA[<x>]]>',
      '<i>in<!--c--></i >',
    ]);
    expect(source(children[5].contentStart, children[5].contentEnd)).toBe('in<!--c-->');
    expect(
      children[3].attributes.map((a) => [source(a.start, a.end), source(a.valueStart, a.valueEnd)]),
    ).toEqual([
      [`a = 'a"'`, 'a"'],
      ['w:c="&lt;>"', '&lt;>'],
    ]);
  });

  it('resolves namespaces and entities', () => {
    const [b] = descendants(parse(text), 'b');
    expect([b.uri, valueOf(b, 'c', 'urn:w'), textOf(parse(text))]).toEqual([
      'urn:w',
      '<>',
      '😀\n\u00a0<x>in',
    ]);
    expect(textOf(parse('<!DOCTYPE r [<!ENTITY me "Ren&#233;">]><r x:y="1">&me;</r>'))).toBe('René');
  });

  it.each([
    ['entity expansion', '<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><r>&b;</r>'],
    ['entity expansion', '<!DOCTYPE r [<!ENTITY a SYSTEM "other.txt">]><r>&a;</r>'],
    ['entity expansion', `<!DOCTYPE r [<!ENTITY a "${'a'.repeat(9000)}">]><r>${'&a;'.repeat(9000)}</r>`],
    ['extreme nesting', '<a>'.repeat(100_000)],
    ['not well-formed XML (line 2', '<a>\n</b>'],
    ['not well-formed', '<a>&constructor;</a>'],
  ])('refuses %s', (cause, bad) => expect(() => parse(bad)).toThrow(cause));
});

describe('writing XML', () => {
  it('keeps any text as text', () => {
    const texts = fc
      .array(fc.constantFrom(...`a<>&"'\t\r\n\0\v😀`, ']]>', '\udc00', '&amp;'))
      .map((a) => a.join(''));
    fc.assert(
      fc.property(texts, (text) => {
        const root = parse(`<r a='${escapeAttribute(text)}'>${escapeXml(text)}</r>`);
        const allowed = [...text].filter((each) => !['\0', '\v', '\udc00'].includes(each)).join('');
        expect([textOf(root), valueOf(root, 'a')]).toEqual([allowed, allowed]);
      }),
      { seed: 1 },
    );
  });

  it('replaces and adds attributes', () => {
    const text = `<r a='1'/>`;
    const edits = ['a', 'b'].map((name) => setAttribute(parse(text), name, '<'));
    expect(splice(text, edits)).toBe('<r a="&lt;" b="&lt;"/>');
  });

  it.each([
    ['ISO-8859-1', 'latin1', ''],
    ['UTF-16', 'utf16le', '\ufeff'],
  ])('turns %s into declared UTF-8', (name, encoding, mark) => {
    const xml = (declared) => `<?xml version="1.0" encoding="${declared}"?><r>é</r>`;
    expect(encodeXml(decodeXml('a', Buffer.from(mark + xml(name), encoding))).toString()).toBe(xml('UTF-8'));
  });
});
