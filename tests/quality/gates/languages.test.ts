import { keepsPlaceholders } from '#contracts';
import { detectLanguage, mendTypography } from '#quality';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { SCENE } from './scene.js';

describe('detectLanguage', () => {
  it.each([
    ['en', SCENE.map(({ source }) => source)],
    ['es', SCENE.map(({ target }) => target)],
    ['en', ['Hello, how are you?']],
    ['pt', ['Não sei onde ela está, mas você pode esperar aqui.']],
    [
      'la',
      [
        'Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, tertiam qui ipsorum lingua Celtae appellantur.',
      ],
    ],
    ['uk', ['Я не знаю, де вона зараз, але ви можете почекати тут.']],
    ['ja', ['東京駅で会いましょう。']],
    ['zh', ['我们在这里等你。']],
    ['zh-Hant', ['我們在這裡等你。']],
    ['th', ['สวัสดีครับ']],
    [
      'en',
      [
        'Our thanks to these people:',
        'Jiří Dvořák',
        'Přemysl Růžička',
        'Zdeněk Šťastný',
        'Ada Byrne',
        'Tom Reed',
        'Olu Ade',
        'Kim Lee',
        'Eva Roth',
        'Ian Webb',
        'Sam Holt',
        'Una Marsh',
        'Leo Ford',
        'Max Kerr',
        'Amy Shaw',
      ],
    ],
    [undefined, Array.from({ length: 12 }, (_, n) => `stderr ${n}`)],
    [undefined, ['hive-1.2-cp311-manylinux_x86_64.whl', 'hive-1.3-cp312-manylinux_x86_64.whl']],
    [undefined, ['Anna!', '1984']],
    [undefined, []],
  ])('gives %s for %j', async (language, texts) => {
    expect(await detectLanguage(texts)).toBe(language);
  });
});

describe('mendTypography', () => {
  const mend = (to, target, source = 'Source.') => mendTypography(target, { source, from: 'en', to });

  it.each([
    ['es', 'Sí ,  claro .', 'Sí, claro.'],
    ['fr', 'Qui est là? Toi!', 'Qui est là\u00a0? Toi\u00a0!'],
    ['zh', '你好, 你是谁?', '你好，你是谁？'],
    ['ar', 'نعم, من أنت?', 'نعم، من أنت؟'],
    ['de-CH', 'Die Straße', 'Die Strasse'],
  ])('mends %s "%s"', (to, target, mended) => {
    expect(mend(to, target)).toBe(mended);
  });

  it.each([
    ['fr', 'Qui est là ? Voir https://example.org/a? ici'],
    ['fr-CA', 'Qui est là?'],
    ['es', 'Bueno ... el calibre .45'],
    ['zh', '共有1,500人'],
    ['de', 'Die Straße'],
  ])('leaves %s "%s"', (to, target) => {
    expect(mend(to, target)).toBe(target);
  });

  it('leaves spacing that the source has too', () => {
    expect(mend('es', 'Uno.  Dos.', 'One.  Two.')).toBe('Uno.  Dos.');
  });

  it('is safe to repeat and keeps placeholders', () => {
    const texts = fc
      .array(fc.constantFrom(...'aß你م ,.?!;\n', '  ', '<1/>', '<2>a</2>'))
      .map((pieces) => pieces.join(''));
    const holds = (to, text) =>
      mend(to, mend(to, text)) === mend(to, text) && keepsPlaceholders(text, mend(to, text));
    fc.assert(fc.property(fc.constantFrom('fr', 'zh', 'ar', 'de-CH'), texts, holds), {
      seed: 8,
      numRuns: 3000,
    });
  });
});
