import { nextStatus, outputName, parseLanguage, withDefaults } from '#contracts';
import { expect, it } from '@jest/globals';

it.each([
  ['ES', 'es'],
  ['pt_br', 'pt-BR'],
  ['zh-hant', 'zh-Hant'],
  ['dutch', 'nl'],
  ['Chinese (Traditional)', 'zh-Hant'],
  ['BRAZILIAN PORTUGUESE', 'pt-BR'],
  ['ger', 'de'],
  ['Latin', 'la'],
])('reads the language %s', (text, tag) => expect(parseLanguage(text)).toBe(tag));

it.each(['xx', 'Elvish', '', 'und'])('refuses the language "%s"', (text) =>
  expect(() => parseLanguage(text)).toThrow(/not a language/),
);

it.each([
  ['ep.en.srt', 'ep.es.srt'],
  ['en.srt', 'en.es.srt'],
  ['ep.pt-BR.vtt', 'ep.es.vtt'],
  ['Dr.No.srt', 'Dr.No.es.srt'],
  ['the.war.srt', 'the.war.es.srt'],
  ['ep.es.srt', 'ep.es.es.srt'],
])('names the Spanish of %s', (source, output) => expect(outputName(source, 'es')).toBe(output));

it.each([
  ['running', 'publish', ['published', 'translating'], undefined],
  ['running', 'publish', ['published', 'withheld'], undefined],
  ['running', 'withhold', ['published', 'withheld'], 'needs_review'],
  ['paused', 'publish', ['published'], 'published'],
  ['cancelled', 'publish', ['published'], undefined],
  ['cancelled', 'resume', [], undefined],
  ['published', 'cancel', [], undefined],
])('takes a %s job through %s with %j', (status, command, targets, next) =>
  expect(nextStatus(status, command, targets)).toBe(next),
);

it('keeps a configured model and address away from another engine', () => {
  const settings = { DRAGOMAN_ENGINE: 'ollama', DRAGOMAN_MODEL: 'local', DRAGOMAN_TO: 'es' };
  expect(withDefaults({}, settings)).toMatchObject({ engine: 'ollama', model: 'local', to: 'es' });
  expect(withDefaults({ engine: 'gemini' }, settings).model).toBeUndefined();
});
