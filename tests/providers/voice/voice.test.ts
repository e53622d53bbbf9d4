import { measureClip, openVoiceEngine, piecesOf } from '#providers/voice/index';
import { checkPiece } from '#quality/narration/index';
import { afterAll, afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDeepgramVoice, startSpeechServer } from '../../stand-ins/voice.js';
import { describeWith } from '../../support/programs.js';
import { until } from '../../support/until.js';

const folder = mkdtempSync(join(tmpdir(), 'dragoman-voice-'));
const out = join(folder, 'piece.wav');
afterAll(() => rmSync(folder, { recursive: true }));

const say = (client, text, signal = new AbortController().signal) =>
  client.speak({ text, voice: client.voices.narrator, language: 'en' }, out, signal);

describe.each([
  ['deepgram', startDeepgramVoice, 30e-6],
  ['openai', startSpeechServer, 0],
])('%s', (id, start, price) => {
  let service, client;
  beforeEach(async () => {
    service = await start();
    client = await openVoiceEngine(undefined, service.settings, 'en-GB');
  });
  afterEach(() => service.close());

  it('is chosen by its settings, and speaks into a file', async () => {
    expect(client).toMatchObject({ engine: { id }, usdPerCharacter: price });
    expect(client.voices.announcer).not.toBe(client.voices.narrator);
    expect(await say(client, 'Good morning.')).toEqual({ durationMs: 1045, soundMs: 1045 });
    expect((await measureClip(out)).durationMs).toBe(1045);
    expect(JSON.stringify(service.requests[0])).toContain(client.voices.narrator);
  });

  it.each([
    ['busy', { status: 429, body: {} }],
    ['credit', { status: 402, body: {} }],
    ['passing', { status: 503, body: {} }],
    ['passing', { body: Buffer.from('<html>Welcome</html>') }],
    ['rejected', { status: 400, body: { error: 'Bad voice for test-key' } }],
  ])('fails as %s after one request, and leaves no file', async (fault, answer) => {
    service.next.push(answer);
    const error = await say(client, 'Hello.').catch((thrown) => thrown);
    expect([error.fault, service.requests.length, existsSync(out)]).toEqual([fault, 1, false]);
    expect(error.message).not.toContain('test-key');
  });

  it('stops when told to', async () => {
    const abort = new AbortController();
    service.next.push('hold');
    const speaking = say(client, 'Hello.', abort.signal).catch((thrown) => thrown);
    await until(() => service.requests.length > 0);
    abort.abort();
    expect((await speaking).fault).toBe('timeout');
  });

  it('keeps the key from an origin that is not trusted', async () => {
    const untrusted = await openVoiceEngine(id, { ...service.settings, DRAGOMAN_TRUSTED_ORIGINS: '' }, 'en');
    await expect(say(untrusted, 'Hello.')).rejects.toThrow(/DRAGOMAN_TRUSTED_ORIGINS/);
    expect(JSON.stringify(service.requests)).not.toContain('test-key');
  });
});

it.each([
  ['deepgram', { DEEPGRAM_API_KEY: 'k' }, /no voice for Latin/],
  ['deepgram', {}, /set DEEPGRAM_API_KEY/],
  ['piper', {}, /set PIPER_VOICE/],
  ['piper', { PIPER_VOICE: join(folder, 'none.onnx') }, /not a Piper voice/],
  ['espeak', { ESPEAK_PROGRAM: join(folder, 'none') }, /not installed/],
  ['parrot', {}, /not a voice engine/],
])('%s says what it lacks before anything is bought: %#', async (id, settings, message) => {
  await expect(openVoiceEngine(id, settings, 'la')).rejects.toMatchObject({
    name: 'BadInput',
    message: expect.stringMatching(message),
  });
});

it('Piper takes a voice only for its own language', async () => {
  const PIPER_VOICE = join(folder, 'anna.onnx');
  writeFileSync(PIPER_VOICE, '');
  writeFileSync(`${PIPER_VOICE}.json`, JSON.stringify({ language: { code: 'de_DE' } }));
  expect((await openVoiceEngine(undefined, { PIPER_VOICE }, 'de-AT')).voices.announcer).toBe(PIPER_VOICE);
  await expect(openVoiceEngine(undefined, { PIPER_VOICE }, 'en')).rejects.toThrow(/speaks German/);
});

describeWith(['espeak-ng'], 'eSpeak NG', () => {
  it.each([
    ['en', 'The tide went out in 1887, and the boats lay on the mud until evening.'],
    ['fr', 'La marée est descendue, et les bateaux sont restés dans la vase.'],
    ['ru', 'Начался отлив, и лодки до вечера лежали в иле.'],
    ['zh-Hans', '潮水退了，船在泥滩上一直躺到傍晚。'],
  ])('speaks %s at a length that the gate accepts', async (language, text) => {
    const client = await openVoiceEngine(undefined, {}, language);
    expect(checkPiece({ text, ...(await say(client, text)) }, language)).toEqual([]);
  });

  it('reads double brackets as words, not as phoneme codes', async () => {
    const client = await openVoiceEngine('eSpeak', {}, 'en');
    expect(await say(client, '-w [[1887 1887]]')).toEqual(await say(client, '-w [ [1887 1887]]'));
  });

  it('refuses a language that it has no voice for', async () => {
    await expect(openVoiceEngine('espeak-ng', {}, 'yo')).rejects.toThrow(/no voice for Yoruba/);
  });
});

describe('piecesOf', () => {
  const cut = (translation, limit) =>
    piecesOf({ sections: [{ lines: [{ unit: 'u1', speaker: 'narrator', translation }] }] }, limit).map(
      ({ text }) => text,
    );

  it.each([
    ['He left. Then Dr. Lanyon came in.', 26, ['He left.', 'Then Dr. Lanyon came in.']],
    ['magnus es, domine. magna virtus tua, et', 37, ['magnus es, domine.', 'magna virtus tua, et']],
    ['One long clause, and then another one', 25, ['One long clause,', 'and then another one']],
    [
      '山路を登りながら考えた。智に働けば角が立つ。',
      15,
      ['山路を登りながら考えた。', '智に働けば角が立つ。'],
    ],
  ])('cuts %s at its best joint', (text, limit, pieces) => expect(cut(text, limit)).toEqual(pieces));

  it('loses nothing and never passes the limit', () => {
    const unspaced = (text) => text.replace(/\s/g, '');
    const texts = fc.string({ unit: fc.constantFrom(...'aB. ,”。字😀\n'), maxLength: 200, size: 'max' });
    fc.assert(
      fc.property(texts, fc.integer({ min: 4, max: 60 }), (text, limit) => {
        const pieces = cut(text, limit);
        expect(unspaced(pieces.join(''))).toBe(unspaced(text));
        expect(pieces.filter((piece) => piece.length > limit || !piece.isWellFormed())).toEqual([]);
      }),
      { seed: 8 },
    );
  });
});
