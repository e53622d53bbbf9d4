import { describe, expect, it } from '@jest/globals';
import { micromark } from 'micromark';
import { readFileSync } from 'node:fs';
import { opened } from '../text/opened.js';

const markdown = (content) => opened('page.md', content);
const translated = async (source, texts, options) => (await markdown(source)).print(texts, options);
const GUIDE = readFileSync('tests/formats/samples/md/guide.md', 'utf8');

describe('reading', () => {
  it.each([
    ['**All of it.**', ['All of it.']],
    ['A ***very*** long\nline', ['A <1>very</1> long line']],
    ['Run `ls` at https://example.org/a_b.', ['Run <1/> at <2/>.']],
    ['[Home]({{ site.url }}/a "The start")', ['Home', 'The start']],
    ['Red\n{: .label }\nBlue\n: A colour', ['Red', 'Blue', 'A colour']],
    ['> [!NOTE]\n> Take care', ['Take care']],
    ['> [!tip] Mind the step\n> It is steep\n> and wet', ['Mind the step', 'It is steep and wet']],
    ['[TOC]\n\n[[_TOC_]]\n\n:tada::+1:', []],
    ['## :white_check_mark: Done by 10:30:15 in a::b::c', ['<1/> Done by 10:30:15 in a::b::c']],
    ['See [[Bee keeping]] and ![[hive.png]]', ['See <1/> and <2/>']],
    ['See [[the guide|Bee-Keeping]] and [[Bees|honey-makers]]', ['See <1/> and <2>honey-makers</2>']],
    ['Hello {{ name }}', ['Hello <1/>']],
    ['{{< note >}}One {# remark #} two{{< /note >}}', ['One <1/> two']],
    [':::tip Mind `it`\nBody\n:::\n\n::: demo some/path', ['Mind <1/>', 'Body']],
    ['::: {.callout-note title="Mind it"}\nBody\n:::', ['Mind it', 'Body']],
    [
      '!!! note\n\n    Body\n\n        code\n\n??? tip "More"\n    Text\n\n=== "Tab"',
      ['Body', 'More', 'Text', 'Tab'],
    ],
    [
      'See [[Bees#Food|what *they* eat]] and ![[hive.png|300]] now',
      ['See <1>what <2>they</2> eat</1> and <3/> now'],
    ],
    ['It costs $5 or $6, or $x_1$.', ['It costs $5 or $6, or <1/>.']],
    ['<p align="center">A <b>big</b> cat</p>\n<script>let cat;</script>', ['A <1>big</1> cat']],
    ['---\rtitle: Cats\rslug: cats\r---\rPurr', ['Cats', 'Purr']],
    ['+++\ntitle = "Cats"\nslug = "cats"\n+++\n', ['Cats']],
    ['```{% raw %}\ncode\n{% endraw %}```\n\nProse', ['Prose']],
  ])('reads %j', async (source, texts) => {
    expect((await markdown(source)).texts).toEqual(texts);
  });

  it('starts chapters at the highest heading that recurs', async () => {
    const page = await markdown(
      '---\nauthor: Ada\nlang: en-GB\n---\n# Book\n## One\n### Aside\nText\n## Two',
    );
    expect(page).toMatchObject({ title: 'Book', author: 'Ada', language: 'en-GB' });
    expect(page.units.map(({ section }) => section)).toEqual([0, 1, 1, 1, 2]);
  });

  it.each([
    ['quotes', `${'> '.repeat(50_000)}a`],
    ['lists', `${'- '.repeat(50_000)}a`],
    ['brackets', `${'['.repeat(50_000)}a${']'.repeat(50_000)}`],
    ['emphasis', `${'*a '.repeat(50_000)}${'a* '.repeat(50_000)}`],
    ['asterisks', `${'*'.repeat(50_000)}a${'*'.repeat(50_000)}`],
  ])('refuses extreme nesting of %s', async (_, source) => {
    await expect(markdown(source)).rejects.toThrow(/extreme nesting/);
  });
});

describe('writing', () => {
  it.each([
    ['他说<1>「不」</1>了', '<p>他说<em>「不」</em>了</p>'],
    ['他说<1>不</1>了', '<p>他说<em>不</em>了</p>'],
    ['dijo<1> no </1>ayer', '<p>dijo <em>no</em> ayer</p>'],
    ['1. <1>a</1> *b* <i>', '<p>1. <em>a</em> *b* &lt;i&gt;</p>'],
  ])('renders %s as it is meant', async (translation, html) => {
    const written = await translated('He said _no_ then', [translation]);
    expect(micromark(written, { allowDangerousHtml: true })).toBe(html);
  });

  it('leaves emoji names and wiki links working, and makes none of a translation', async () => {
    const source = ':warning: See [[Hives]]\n\nYes';
    expect(await translated(source, ['<1/> Mira <2/>(ya)', ':vale:'])).toBe(
      ':warning: Mira [[Hives]]\\(ya)\n\n\\:vale:',
    );
  });

  it.each([
    [':::tip Old\nBody\n:::', ':::tip New one\nText\n:::'],
    ['::: details Old {open}\nBody\n:::', '::: details New one {open}\nText\n:::'],
    [':::note[Old]{.wide}  \nBody\n:::', ':::note[New one]{.wide}  \nText\n:::'],
    ['!!! note "Old"\r\n\r\n    Body', '!!! note "New one"\r\n\r\n    Text'],
  ])('keeps the title of %j on its line', async (source, written) => {
    expect(await translated(source, ['New\none', 'Text'])).toBe(written);
  });

  it('translates the label of a wiki link and keeps its target', async () => {
    expect(
      await translated('See [[Hives|these]]\n\n| [[Bees\\|those]] |\n|-|', ['<1>de\nestas</1>(ya)', 'esas']),
    ).toBe('[[Hives|de estas]]\\(ya)\n\n| [[Bees\\|esas]] |\n|-|');
  });

  it('escapes a bar in a cell and a quote in a title', async () => {
    expect(await translated('| a |\n|---|\n\n[b](u "c")', ['x|y', 'B', '"C"'])).toBe(
      '| x\\|y |\n|---|\n\n[B](u "\\"C\\"")',
    );
  });

  it('gives a label to a link that was its own label', async () => {
    expect(await translated('See [cats].\n\n[cats]: u', ['Ver <1>gatos</1>.'])).toContain(
      'Ver [gatos][cats].',
    );
  });

  it('keeps the anchors of headings that are linked to', async () => {
    const page = await markdown('# Cats\n# Dogs\n# Dogs\n[go](#dogs-1)');
    const written = await page.print(['Gatos', 'Perros', 'Perros', 'ir']);
    expect(written).toBe('# Gatos\n# Perros\n# Perros<a id="dogs-1"></a>\n[ir](#dogs-1)');
    expect(await page.validate(written)).toEqual([]);
    expect(await page.validate(written.replace(/<a.*/, ''))).toMatchObject([{ code: 'anchor-lost' }]);
  });

  it('keeps every anchor of a file that is one of a set', async () => {
    expect(await translated('# Cats\n[go](dogs.md)', ['Gatos', 'ir'])).toContain('Gatos<a id="cats"></a>');
  });

  it('sets the language and direction of front matter', async () => {
    const written = await translated('---\ntitle: Cats\nlang: en\ndir: ltr\n---\n', ['a: b'], {
      language: 'ar',
    });
    expect(written).toBe('---\ntitle: "a: b"\nlang: ar\ndir: rtl\n---\n');
  });

  it('puts each translation after its source, inside its list or cell', async () => {
    const written = await translated('## A\n> - b[^1]\n\n| c |\n|-|\n\n[^1]: d', ['W', 'X<1/>', 'Y', 'Z'], {
      bilingual: true,
    });
    expect(written).toBe('## A\n\n## W\n> - b[^1]\n>\n>   X\n\n| c<br>Y |\n|-|\n\n[^1]: d\n\n    Z');
  });

  it('reports changed code and lost links', async () => {
    const findings = await (
      await markdown(GUIDE)
    ).validate(GUIDE.replace('--sugar', '').replace('queen.png', 'x'));
    expect(findings.map(({ code }) => code)).toEqual(['code-changed', 'link-lost']);
  });
});
