import { afterAll, afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { connectionOf } from '#providers/remote/connection';
import { findSpeechEngine, openSpeechEngine } from '#providers/speech/index';
import { startAssemblyAi } from '../../stand-ins/assemblyai.js';
import { startDeepgram } from '../../stand-ins/deepgram.js';
import { startSpeechmatics } from '../../stand-ins/speechmatics.js';
import { HEARD } from '../../stand-ins/transcription-server.js';
import { startTranscription } from '../../stand-ins/transcription.js';

const folder = mkdtempSync(join(tmpdir(), 'speech-'));
const [path, audio] = [join(folder, 'private name.ogg'), randomBytes(200_000)];
writeFileSync(path, audio);
afterAll(() => rmSync(folder, { recursive: true }));

const { signal } = new AbortController();
const term = 'R&D "Ada"';
const services = [
  {
    start: startAssemblyAi,
    given: {
      language_code: 'zh',
      keyterms_prompt: [term],
      speech_models: ['assemblyai-stt-3-7', 'universal-2'],
    },
    detecting: { language_detection: true },
  },
  {
    start: startDeepgram,
    given: { language: 'zh-TW', keyterm: [term], model: 'nova-3', smart_format: 'true' },
    detecting: { detect_language: 'true', keyterm: [] },
  },
  {
    start: startSpeechmatics,
    given: { language: 'cmn', additional_vocab: [{ content: term }], model: 'enhanced' },
    detecting: { language: 'auto' },
  },
  {
    start: startTranscription,
    given: { language: 'zh', prompt: `${term}.`, model: 'whisper-1' },
    detecting: { 'timestamp_granularities[]': ['word', 'segment'] },
  },
];

let standIn;
afterEach(() => standIn.close());
const open = (settings = {}) => openSpeechEngine(standIn.engine, { ...standIn.settings, ...settings });

async function transcribe(request = {}, settings = {}) {
  const client = await open(settings);
  const submitted = await client.submit(path, { signal, ...request });
  const { reply } = 'reply' in submitted ? submitted : await client.poll(submitted.jobId, signal);
  return client.normalise(JSON.parse(JSON.stringify(reply)));
}

describe.each(services)('$start.name', ({ start, given, detecting }) => {
  beforeEach(async () => {
    standIn = await start();
  });

  it('uploads the audio once, and gives punctuated words in milliseconds', async () => {
    const words = HEARD.map(([text, from, to]) => ({ text, start: from * 1000, end: to * 1000 }));
    expect(await transcribe()).toMatchObject({ language: 'en', words });
    expect(standIn.submissions).toMatchObject([{ options: detecting }]);
    expect(standIn.submissions[0].audio.equals(audio)).toBe(true);
  });

  it('sends the language and the key terms that the service can take', async () => {
    await transcribe({
      language: 'zh-Hant',
      keyTerms: [term, term, ' ', 'one two three four five six seven'],
    });
    expect(standIn.submissions[0].options).toMatchObject(given);
  });

  it('classifies each documented error, without a retry and without the key', async () => {
    for (const name of Object.keys(standIn.errors)) {
      standIn.failNext(name);
      const error = await transcribe().catch((thrown) => thrown);
      expect(error).toMatchObject({ name: 'ProviderError', fault: name.split(':')[0] });
      expect(error.retryAfterMs).toBe(name === 'busy' ? 2000 : undefined);
      expect(error.message).not.toContain('test-key');
    }
    expect(standIn.requests).toHaveLength(Object.keys(standIn.errors).length);
  });

  it.each(['garbage', 'dropped'])('takes a reply that is %s as a passing fault', async (name) => {
    standIn.failNext(name);
    await expect(transcribe()).rejects.toMatchObject({ fault: 'passing' });
  });

  it('does not hand back a reply that it could not read later', async () => {
    standIn.reply = { status: 'completed', words: 7 };
    await expect(transcribe()).rejects.toMatchObject({ fault: 'passing' });
  });

  it('keeps the key from a server that is not trusted, and says so', async () => {
    await expect(transcribe({}, { DRAGOMAN_TRUSTED_ORIGINS: '' })).rejects.toThrow(
      'DRAGOMAN_TRUSTED_ORIGINS',
    );
    expect(JSON.stringify(standIn.requests)).not.toContain('test-key');
  });

  it('says when nothing listens', async () => {
    await standIn.close();
    await expect(transcribe()).rejects.toMatchObject({ fault: 'unreachable' });
  });
});

describe.each([startAssemblyAi, startSpeechmatics])('jobs of %p', (start) => {
  beforeEach(async () => {
    standIn = await start();
  });

  it('can be polled by a new client, with no second submission', async () => {
    standIn.holding = true;
    const { jobId } = await (await open()).submit(path, { signal });
    const restarted = await open();
    expect(await restarted.poll(jobId, signal)).toBeUndefined();
    standIn.holding = false;
    const { words } = restarted.normalise((await restarted.poll(jobId, signal)).reply);
    expect(new Set(words.map(({ speaker }) => speaker)).size).toBe(2);
    expect(standIn.submissions).toHaveLength(1);
  });

  it.each([
    ['File does not appear to contain audio.', 'contain audio'],
    ['Your current account balance is negative.', 'no credit left'],
  ])('fail for good when a 200 says: %s', async (said, shown) => {
    standIn.jobError = said;
    await expect(transcribe()).rejects.toMatchObject({
      fault: 'rejected',
      message: expect.stringContaining(shown),
    });
  });
});

it.each([startDeepgram, startTranscription])('stops waiting for %p when told to', async (start) => {
  standIn = Object.assign(await start(), { holding: true });
  const controller = new AbortController();
  const waiting = transcribe({ signal: controller.signal });
  while (standIn.submissions.length === 0) await setTimeout(5);
  controller.abort();
  await expect(waiting).rejects.toMatchObject({ fault: 'timeout' });
});

it('uses a server on this machine with no key and at no cost', async () => {
  standIn = await startTranscription({ key: '' });
  expect((await transcribe()).words).toHaveLength(5);
  expect((await open()).usdPerMinute).toBe(0);
  expect(standIn.requests[0].headers.authorization).toBeUndefined();
});

it('names Javanese as AssemblyAI does', async () => {
  standIn = await startAssemblyAi();
  await transcribe({ language: 'jv' });
  expect(standIn.submissions[0].options.language_code).toBe('jw');
});

it.each([
  ['zh-Hant', { language_hints: ['cmn'] }],
  [undefined, {}],
])("gives Speechmatics' multilingual model the language %s only as a hint", async (language, hints) => {
  standIn = await startSpeechmatics();
  await transcribe({ language, keyTerms: [term] }, { SPEECHMATICS_MODEL: 'melia-1' });
  expect(standIn.submissions[0].options).toEqual({
    model: 'melia-1',
    language: 'multi',
    diarization: 'speaker',
    ...hints,
  });
});

it('takes the language of most words from Speechmatics, not that of the first', async () => {
  standIn = await startSpeechmatics();
  standIn.reply = structuredClone(standIn.reply);
  standIn.reply.results[0].alternatives[0].language = 'fr';
  expect((await transcribe()).language).toBe('en');
});

it('sends the first of several keys', async () => {
  standIn = await startTranscription();
  expect((await transcribe({}, { OPENAI_API_KEY: 'test-key, second-key' })).words).toHaveLength(5);
});

it("follows OPENAI_BASE_URL, so that another server's key does not go to OpenAI", async () => {
  standIn = await startTranscription();
  const settings = { OPENAI_TRANSCRIPTION_BASE_URL: undefined, OPENAI_BASE_URL: `${standIn.url}/v1` };
  const { address } = connectionOf(findSpeechEngine('openai'), { ...standIn.settings, ...settings });
  expect(address).toBe(settings.OPENAI_BASE_URL);
});

it('asks gpt-transcribe for plain JSON, and gets words without times', async () => {
  standIn = await startTranscription();
  const { words } = await transcribe({ language: 'en-GB' }, { OPENAI_TRANSCRIPTION_MODEL: 'gpt-transcribe' });
  expect(words).toEqual(HEARD.map(([text]) => ({ text })));
  expect(standIn.submissions[0].options).toMatchObject({ 'languages[]': 'en' });
});
