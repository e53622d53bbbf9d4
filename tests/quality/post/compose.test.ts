import { findTarget } from '#providers/delivery/index';
import { composePost } from '#quality/post/index';
import { beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseFragment } from 'parse5';
import { delivery, file, release, scratch } from '../../providers/delivery/releases.js';
import { describeWith } from '../../support/programs.js';
import { COPIES, parts } from './research.js';

const ACTIVE = [
  '{{ site.secret }}',
  '{% include absent %}',
  '{% endraw %}',
  '<script>alert(1)</script>',
  '<img src=x onerror=alert(1)>',
  '{: onclick="alert(1)"}',
  '{::nomarkdown}<b>x</b>{:/}',
  '$$x$$',
  'a | b',
  '&lt;',
  'me@example.org',
];
const SYNTAX = [
  ...ACTIVE,
  ...'\\`*_[]()!#-:^~"\'<>{}%&',
  '\n',
  '\n\n',
  ' ',
  '    ',
  '```',
  '---',
  '1. ',
  'word',
  '[^a]',
  '[^a]: ',
  '](javascript:x)',
  '](https://example.org/',
  'https://example.org/',
];

function read(html) {
  const nodes = [parseFragment(html)];
  for (const node of nodes) nodes.push(...(node.childNodes ?? []));
  const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');
  const attributes = nodes.flatMap(({ attrs = [] }) => attrs);
  return {
    texts: (tag) => nodes.filter(({ tagName }) => tagName === tag).map((node) => textOf(node).trim()),
    tags: nodes.flatMap(({ tagName }) => tagName ?? []),
    attributes: attributes.map(({ name }) => name),
    links: attributes.filter(({ name }) => name === 'href').map(({ value }) => value),
  };
}

it('names a post by its day, work, section and language alone', () => {
  expect(composePost({ ...parts, body: '', links: {}, date: new Date('2020-01-02T10:00Z') }).name).toBe(
    '2020-01-02-on-old-age-cicero-en.md',
  );
  expect(composePost({ ...parts, section: '2-3' }).name).toMatch(/-cicero-section-2-3-en\.md$/);
  expect(() => composePost({ ...parts, date: '2020-02-31' })).toThrow('YYYY-MM-DD');
});

describeWith(['git', 'jekyll'], 'a post that Jekyll builds', () => {
  const everywhere = (text, title) =>
    composePost({
      ...parts,
      work: { title: `${title} ${text}`, originalTitle: text, author: `A ${text}`, date: text, source: text },
      dossier: { text: '', citations: [{ url: `https://example.org/${text}`, title: text }] },
      body: text,
      excerpt: [text],
      links: { edition: `https://example.org/?${text}` },
    });
  const mixtures = fc.sample(
    fc.string({ unit: fc.constantFrom(...SYNTAX), minLength: 3, maxLength: 25, size: 'max' }),
    { seed: 8, numRuns: 80 },
  );
  const posts = {
    mixed: mixtures.map((text, i) => everywhere(text, i)),
    active: composePost({
      ...parts,
      work: { title: 'Q: "1"\n---\nlayout: none', author: '<b>' },
      excerpt: ACTIVE,
      body: `\`${ACTIVE[0]}\`\n\n~~~\n${ACTIVE[1]}\n<i>\n~~~`,
    }),
    rich: composePost({
      ...parts,
      work: { title: '老年について', author: 'キケロ' },
      language: 'ja',
      body: 'A note.[^x]\n\n- one\n  - two\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n[^x]: The *note*.',
    }),
  };
  const [site, remote] = [scratch(), scratch()];
  const context = delivery({ DRAGOMAN_GIT_URL: remote, DRAGOMAN_GIT_SITE_URL: 'https://blog.example.org' });
  const releaseOf = ({ name, text }) =>
    release({ files: [file('post', name, text), file('edition', 'book.md', '---\n---\n{% broken')] });
  const built = async (post, asset) => {
    const address = await findTarget('git').address(releaseOf(post), context, asset);
    return readFileSync(join(site, '_site', decodeURI(new URL(address).pathname)), 'utf8');
  };
  const usual = composePost(parts);

  beforeAll(async () => {
    execFileSync('git', ['init', '--quiet', '--bare', remote]);
    await findTarget('git').goPublic(releaseOf(usual), context);
    execFileSync('git', ['clone', '--quiet', remote, site]);
    mkdirSync(join(site, '_layouts'));
    writeFileSync(
      join(site, '_layouts/post.html'),
      '<h1 title="{{ page.title }}">{{ page.title }}</h1><address>{{ page.author }}</address>{{ content }}',
    );
    writeFileSync(
      join(site, '_config.yml'),
      'secret: LEAKED\npermalink: /elsewhere/:title/\nstrict_front_matter: true\n',
    );
    for (const { name, text } of Object.values(posts).flat()) writeFileSync(join(site, '_posts', name), text);
    execFileSync('jekyll', ['build', '--safe', '--quiet'], { cwd: site, stdio: 'pipe' });
  });

  it('stands at the address that the git target gave, with all its parts', async () => {
    const page = read(await built(usual));
    expect([page.texts('h1'), page.texts('address')]).toEqual([['On Old Age'], ['Cicero']]);
    expect(page.texts('h2')).toEqual([
      'A book for a friend',
      'How it reached us',
      'From the translation',
      'Read and listen',
      'Sources',
    ]);
    expect(page.texts('blockquote')[0]).toMatch(/^O Titus, if I help you, what is my reward\?\s+For I may/);
    expect(page.texts('li')).toEqual(['YouTube', 'Archive.org', 'Life of the dialogue', 'The manuscripts']);
    const life = 'https://example.org/wiki/Cato_%28dialogue%29';
    expect(page.links).toEqual([life, COPIES, parts.links.youtube, parts.links.archive, life, COPIES]);
    expect(await built(usual, releaseOf(usual).files[0])).toMatch(/^PK/);
  });

  it('keeps notes, lists and tables, in any script', async () => {
    const page = read(await built(posts.rich));
    expect([page.texts('h1'), page.texts('h2'), page.texts('td'), page.texts('sup')]).toEqual([
      ['老年について'],
      [],
      ['1', '2'],
      ['1'],
    ]);
    expect(page.texts('li')).toContain('two');
  });

  it('shows YAML, Liquid and HTML as the text that they are', async () => {
    const page = read(await built(posts.active));
    expect(page.texts('h1')).toEqual(['Q: “1” --- layout: none']);
    expect(
      page
        .texts('blockquote')[0]
        .replace(/[“”]/g, '"')
        .split(/\s*\n\s*/),
    ).toEqual(ACTIVE);
    expect(page.texts('code')).toEqual([ACTIVE[0], `${ACTIVE[1]}\n<i>`]);
  });

  it('lets no mixture of syntax act, in any field', async () => {
    for (const post of posts.mixed) {
      const html = await built(post);
      const { tags, attributes, links } = read(html);
      expect(html).not.toContain('LEAKED');
      expect(
        tags.filter(
          (tag) => !/^(h\d|address|p|em|strong|del|a|[ou]l|li|blockquote|pre|code|[bh]r|sup|div)$/.test(tag),
        ),
      ).toEqual([]);
      expect(attributes.filter((name) => !/^(title|id|href|class|rel|role)$/.test(name))).toEqual([]);
      expect(links.filter((url) => !/^(https:|#fn)/.test(url))).toEqual([]);
    }
  });
});
