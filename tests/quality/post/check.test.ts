import { checkPost, citationsIn } from '#quality/post/index';
import { describe, expect, it } from '@jest/globals';
import { body, COPIES, dossier, LIFE } from './research.js';

const codes = (text, research = dossier) => checkPost(text, research).map(({ code }) => code);

describe('checkPost', () => {
  it.each([
    ['in its own words', body],
    ['with Windows line ends, in a fence', `\`\`\`markdown\n${body}\n\`\`\``.replaceAll('\n', '\r\n')],
    [
      'with an address spelt another way',
      body.replace('[2]', 'http://www.library.example.net/manuscripts/?lang=en&id=7&utm_source=x#top'),
    ],
    ['with filler that it only quotes', `${body} One reviewer called it “a hidden gem”.`],
    ["with another language's filler", `${body} The Spanish edition is named Joya Oculta.`],
    [
      'in another language',
      `Cicerón dedicó el *Cato Maior de Senectute* a su amigo Ático. La escena es del año 150, cuando Catón responde a los
      cuatro reproches que se hacen a la vejez [1]. Las copias más antiguas están en Leiden y en París [2]. Caxton lo imprimió en 1481.`,
    ],
  ])('passes a faithful post %s', (_, text) => expect(codes(text)).toEqual([]));

  it.each([
    ['post-citation-missing', body.replace(' [2]', '')],
    ['post-citation-foreign', `${body} See [Smith](https://example.com/invented).`],
    ['post-citation-foreign', `${body} See www.example.com/invented.`],
    ['post-citation-foreign', `${body} See <a href="https://example.com/invented">Smith</a>.`],
    ['post-citation-foreign', `${body} See Smith [7].`],
    ['post-citation-foreign', `${body} See doi:10.1234/invented.`],
    ['post-filler', `${body} It stands as a testament to timeless wisdom.`],
    ['post-filler', `${body} [Insert conclusion here]`],
    ['post-too-long', body.repeat(6)],
  ])('finds %s (%#)', (code, text) => {
    expect(checkPost(text, dossier)).toEqual([
      { gate: 'meaning', severity: 'hard', code, message: expect.any(String) },
    ]);
  });

  it('stops a post whose research was invented, though it pastes in the links', () => {
    const invented = `Cicero wrote *Cato Maior de Senectute* in exile on Rhodes, for his pupil Brutus [1]. The only copy was found by
      Poggio at Cluny in 1417 [2], and Erasmus made it a school text across the whole of northern Europe.`;
    expect(codes(invented)).toEqual(['post-ungrounded']);
  });

  it('stops an empty post, and any post on a dossier that cites nothing', () => {
    expect(codes('')).toContain('post-too-short');
    expect(codes(body, { ...dossier, citations: [] })).toEqual(['post-unresearched']);
  });

  it('judges a script with no capitals or spaces', () => {
    const text =
      '西塞罗在晚年写成这篇对话，献给好友阿提库斯。老加图是主要发言人，反驳对老年的四种指责。最早的抄本藏于莱顿，加洛林时代抄成。';
    const research = { text, citations: dossier.citations.slice(0, 1) };
    expect(
      codes(
        '这是西塞罗献给好友阿提库斯的对话。老加图在其中反驳对老年的指责，最早的抄本出自加洛林时代[1]。',
        research,
      ),
    ).toEqual([]);
    expect(
      codes('这本书非常有名，很多人都喜欢阅读它，它告诉我们许多人生道理，值得每个人细细品味[1]。', research),
    ).toEqual(['post-ungrounded']);
  });
});

describe('citationsIn', () => {
  it('lists each page once, however it is linked', () => {
    const markdown = `\ufeffSee ${LIFE}. Also [the life](<${LIFE}#birth>), [copies][c], [mail](mailto:a@example.org)\r\nand <https://example.com/a>. ![A bust](https://example.com/bust.png)\r\n\r\n[c]: ${COPIES}`;
    expect(citationsIn(markdown)).toEqual([
      { url: LIFE, title: 'the life' },
      { url: COPIES, title: 'copies' },
      { url: 'https://example.com/a', title: 'example.com' },
    ]);
  });

  it.each([
    ['x'.repeat(400_001), 'shorten it'],
    [`${'>'.repeat(500)} x`, 'nested too deeply'],
    ['a]'.repeat(30_000), 'split it'],
  ])('refuses what no dossier is (%#)', (markdown, reason) =>
    expect(() => citationsIn(markdown)).toThrow(reason),
  );
});
