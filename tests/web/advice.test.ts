import { decode } from '#formats';
import { checkPriced } from '#planning';
import { expect, it } from '@jest/globals';
import { inAppTerms, namesField } from '../../apps/web/src/advice.js';
import { checkTask } from '../../libs/planning/src/examine.js';

function refusalOf(work) {
  try {
    return work();
  } catch ({ message }) {
    return message;
  }
}
const task = (goal, to) => () => checkTask('a.txt', { language: 'en', format: 'txt' }, { goal, to: [to] });

it.each([
  [
    'clear “More options › Budget in US dollars”',
    () => checkPriced({ models: { translator: { model: 'own' }, candidates: [] } }),
  ],
  [
    '(such as windows-1252) in “More options › Encoding”.',
    () => decode({ name: 'a.txt', bytes: Buffer.from('a'), encoding: 'runes' }),
  ],
  ['choose another “Into”, or correct it with “From”.', task('translate', 'en')],
  ['put that language in “Into”.', task('polish', 'nl')],
])('rewords a refusal to say: %s', (advice, work) => {
  const message = refusalOf(work);
  expect(inAppTerms(message)).toContain(advice);
  expect([inAppTerms(message).includes('--'), namesField(message)]).toEqual([false, true]);
});

it('leaves a file name that looks like a flag', () => {
  const message = 'notes --to.txt holds no text to translate.';
  expect([inAppTerms(message), namesField(message)]).toEqual([message, false]);
});
