import { describe, expect, it } from '@jest/globals';
import { opened } from './text/opened.js';

const page = (content) => opened('page.html', content);

describe.each(['page.md', 'page.html'])('template tags in %s', (name) => {
  const translated = async (source, text) => (await opened(name, source)).print([text]);

  it('are placeholders, and values may move', async () => {
    const source = '<p>{{ a["b"] }} likes {# why #} {{{ c }}}';
    expect((await opened(name, source)).texts).toEqual(['<1/> likes <2/> <3/>']);
    expect(await translated(source, 'A <3/> <2/> ama <1/>')).toBe(
      '<p>A {{{ c }}} {# why #} ama {{ a["b"] }}',
    );
  });

  it('keep their logic in working order', async () => {
    expect(await translated('A {% if a<b %}b{% else %}c{% endif %} d', 'w <3/>x<1/>y<2/> z')).toBe(
      'w {% if a<b %}x{% else %}y{% endif %} z',
    );
    expect(await translated('A {{#b}}b{{/b}} {{#c}}c{{/c}} d', 'w <3/>y<4/> <1/>x<2/> z')).toBe(
      'w {{#c}}y{{/c}} {{#b}}x{{/b}} z',
    );
  });

  it('are not made by a translation', async () => {
    expect(await translated('A {{ b }} c', 'x {<1/>} {% y %}')).not.toMatch(/\{\{\{|\}\}\}|\{%/);
  });

  it.each([
    'Use ${#list} to count the harbour, or ${!#} instead.',
    'The step {{\\rm d}x} is a harbour of e^{x^{2}} here.',
    'The set {{a, b}, harbour, {c}} is small.',
    'Type {{ and then the harbour you want, and close it by }} at the end.',
    'Write {% for a harbour and %} after it.',
    'Type "{{" for the harbour or "}}" to close.',
    'Type “{{” harbour “}}” here.',
    'Here the {# sign opens a harbour until the #} sign.',
    '- Type {{ harbour\n- Type }}',
    '<ul><li>Type {{ harbour<li>Type }}</ul>',
    '<p>Use {% here<p>harbour<p>Use %}',
    '<p>Use {# here<p>harbour<p>Use #}',
    '<pre>echo ${#a[@]}</pre><p>harbour</p><pre>echo ${!#}</pre>',
    '<p><img alt="Key {{"> harbour }} here',
    '<p><img alt="Key {{" src="a"> harbour <img alt="Key }}">',
  ])('hide no prose in %j', async (source) => {
    const file = await opened(name, source);
    expect(file.texts.join(' ')).toContain('harbour');
    expect(await file.print(file.texts)).toBe(source);
  });

  it.each([
    '{{ a if b is not none else c }}',
    '{{ a | default: "it\'s the } of all the rest" | join("<li>") }}',
    '{{pluralize count one many}}',
    '{{- partial "a.html" (dict "b" .) -}}',
    '{{< note A title of many bare words >}}',
    '{{! a note }}',
    '{{/* a note */}}',
    '{% load static humanize cache tz %}',
    '{% for a in b reversed limit: 2 %}',
    '{% set a = {"b": {"c": 1}} %}',
    '{# {{ a }} #}',
  ])('include %j', async (tag) => {
    expect((await opened(name, `One ${tag} two`)).texts).toEqual(['One <1/> two']);
  });

  it.each(['{{ a b c d }}', '{{"\\"}}', '{{', '{%', '{#', '{{!--', '{% comment %}\n\n'])(
    'are looked for quickly among many %j',
    async (open) => {
      expect((await opened(name, `a ${open.repeat(5000)}`)).texts.length).toBeGreaterThan(0);
    },
  );
});

describe('template tags in HTML', () => {
  it.each([
    ['<table>{% for a in b %}<tr><td>{{ a }}<td>One</tr>{% endfor %}</table>', ['One']],
    ['{# <p>Old</p> #}<p>An item{% if n %}s{% endif %} left', ['An item<1/>s<2/> left']],
    ['<img alt={{ a }} src=b><img {% if c %}alt="A {{ d("e") }}"{% endif %}>', ['A <1/>']],
    ['<p>From <code>{{</code> to <code>}}</code>', ['From <1/> to <2/>']],
    ['---\nlayout: page\n---\n<p>One', ['One']],
  ])('reads %j', async (source, texts) => expect((await page(source)).texts).toEqual(texts));

  it('keeps them in a title and an attribute', async () => {
    const source = `{% load a %}<!DOCTYPE html><html lang=en><meta charset=utf-8><title>A {{ b > c }}</title><img alt='D {{ e("f") }}'>`;
    const file = await page(source);
    expect(await file.print(['<1/> x', '<1/> y'], { language: 'es' })).toBe(
      `{% load a %}<!DOCTYPE html><html lang="es"><meta charset=utf-8><title>{{ b > c }} x</title><img alt='{{ e("f") }} y'>`,
    );
    expect(await file.print(['<1/> x', '<1/> y'], { bilingual: true })).toContain(
      `<title>A {{ b > c }} / {{ b > c }} x</title><img alt='D {{ e("f") }} / {{ e("f") }} y'>`,
    );
  });

  it.each(['<!doctype html><p>One {{ a }}', '<p>One<pre>int a[1][1] = {{1}};</pre>'])(
    'declares the language of %j, which is no partial',
    async (source) => {
      const file = await page(source);
      expect(
        await file.print(
          file.texts.map((text) => `${text} y`),
          { language: 'es' },
        ),
      ).toContain('<html lang="es">');
    },
  );

  it('puts nothing above a template that extends another', async () => {
    const file = await page('{% extends "a" %}\n<p>One</p>');
    const written = await file.print(['Uno'], { language: 'es' });
    expect(written).toBe('{% extends "a" %}\n<p>Uno</p>');
    expect(await file.validate(written, { language: 'es' })).toEqual([]);
  });
});

describe('admonitions of MkDocs', () => {
  const texts = async (line) => (await opened('page.md', `${line}\n\n    Body`)).texts;

  it.each(['!!! note', '!!! Bug inline end', '!!! danger blink', '???+ note', '!!! note ""'])(
    'start at %j',
    async (line) => expect(await texts(line)).toEqual(['Body']),
  );

  it.each(['!!! Warning !!!', '!!! Read this first', '!!! This matters, so read "it"', '=== Part'])(
    'do not start at %j',
    async (line) => expect(await texts(line)).toEqual([line]),
  );
});
