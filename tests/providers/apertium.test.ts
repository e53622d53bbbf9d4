import { keepsPlaceholders, plainText } from '#contracts';
import { apertiumMode, translateWithApertium } from '#providers/apertium';
import { expect, it } from '@jest/globals';
import { describeWith } from '../support/programs.js';

const { signal } = new AbortController();
const translate = (...texts) => translateWithApertium('eng-spa', texts, signal);

describeWith(['apertium'], 'Apertium', () => {
  it('keeps placeholders on their phrases, and keeps texts and lines apart', async () => {
    expect(await translate('The <1>red house</1> is old', 'The dog<2/>', 'The cat\nThe dog')).toEqual([
      'La <1>casa roja</1> es vieja',
      'El perro<2/>',
      'El gato\nEl perro',
    ]);
  });

  it('returns every placeholder once, however they nest', async () => {
    const texts = [
      '<1>The big <2>red</2></1> house is <3/>old.',
      'I <1>do</1> not <2>want</2> the <3>old man</3>’s dog.',
      'un<1>believ</1>able <2></2> and the <\\3> dog',
      '<1><2/></1>',
    ];
    const results = await translate(...texts);
    expect(results.filter((result, i) => !keepsPlaceholders(texts[i], result))).toEqual([]);
    expect(plainText(results[2])).toContain('<3>');
  });

  it('keeps ampersands, markup and its own stream characters as text', async () => {
    const marks = ['&', '&amp;', '</p>', '<', '^', '$', '[', ']', '\\', '@', '/', '*', '#'];
    expect(await translate(...marks.map((mark) => `1 ${mark} 2`))).toEqual(
      marks.map((mark) => `1 ${mark} 2`),
    );
  });

  it('gives nothing for nothing, in its place', async () => {
    expect(await translate()).toEqual([]);
    expect(await translate('', 'The dog', ' ')).toEqual(['', 'El perro', '']);
  });

  it('takes no output as a failure', async () => {
    await expect(translateWithApertium('eng-xyz', ['The dog'], signal)).rejects.toMatchObject({
      fault: 'passing',
      message: expect.stringContaining('gave no text'),
    });
  });

  it('finds a pair by its languages, or lists those that it has', async () => {
    expect(await apertiumMode('en-GB', 'es-MX')).toBe('eng-spa');
    await expect(apertiumMode('en', 'ja')).rejects.toThrow(/no English to Japanese pair.*en to es/);
  });
});
