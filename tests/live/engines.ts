import { chooseModel, dialects, endpointOf, findDialect } from '#providers';
import { chat } from '#providers/chat/chat';
import { coverPrompt, openImageModel } from '#providers/image/index';
import { openSpeechEngine, speechEngines } from '#providers/speech/index';
import { openVoiceEngine, voiceEngines } from '#providers/voice/index';
import { imageMeta } from 'image-meta';
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from '../../scripts/programs.js';
import { unlessAnyIsSet, type Contract } from './contract.js';

const POLL_MS = 3000;

async function say(engine, settings, folder, signal) {
  const client = await openVoiceEngine(engine, settings, 'en');
  const path = join(folder, 'speech.wav');
  const utterance = { text: 'Good morning. Please come in.', voice: client.voices.narrator, language: 'en' };
  return { path, ...(await client.speak(utterance, path, signal)) };
}

/** The configured model and address belong to the configured engine, as in a job. */
function wishFor({ id }, settings) {
  const configured = findDialect(settings.DRAGOMAN_ENGINE ?? 'openai')?.id === id;
  return {
    engine: id,
    ...(configured && { model: settings.DRAGOMAN_MODEL, baseUrl: settings.DRAGOMAN_BASE_URL }),
  };
}

const chatContracts = dialects.map((dialect): Contract => ({
  name: `chat ${dialect.id}`,
  lacks(settings) {
    if (wishFor(dialect, settings).baseUrl || findDialect(settings.DRAGOMAN_ENGINE ?? '') === dialect)
      return undefined;
    return dialect.local ? `DRAGOMAN_ENGINE=${dialect.id}` : unlessAnyIsSet(settings, dialect.keyName);
  },
  async run({ settings, signal }) {
    const wish = wishFor(dialect, settings);
    // With no engine configured, a model's name may be any provider's.
    const choice = chooseModel(
      settings.DRAGOMAN_ENGINE || wish.baseUrl ? wish : { engine: dialect.id },
      settings,
    );
    const endpoint = endpointOf(choice, settings);
    const request = {
      model: choice.model,
      system: 'Translate into Spanish. Give only the translation.',
      user: 'Hello.',
      maxTokens: 50 + dialect.reasoningTokens,
    };
    const { text, ending, usage } = await chat({ ...endpoint, key: endpoint.keys[0] }, request, signal);
    assert.equal(ending, 'complete', `The reply ended as ${ending}.`);
    assert.match(text, /hola/i);
    assert.ok(usage.inputTokens > 0 && usage.outputTokens > 0, 'The reply counts no tokens.');
  },
}));

const speechContracts = speechEngines
  .filter(({ variables }) => variables.key ?? variables.model)
  .map(({ id, variables }): Contract => ({
    name: `speech ${id}`,
    lacks: (settings) =>
      (variables.key
        ? unlessAnyIsSet(settings, variables.key, variables.address)
        : unlessAnyIsSet(settings, variables.model)) ??
      (findProgram('espeak-ng') ? undefined : 'espeak-ng, to make its audio'),
    async run({ settings, folder, signal }) {
      const client = await openSpeechEngine(id, settings);
      const { path } = await say('espeak-ng', settings, folder, signal);
      const submitted = await client.submit(path, { language: 'en', keyTerms: ['Ada'], signal });
      let done = 'reply' in submitted ? submitted : undefined;
      while (!(done ??= await client.poll(submitted.jobId, signal)))
        await sleep(POLL_MS, undefined, { signal });
      const { words } = client.normalise(done.reply);
      assert.match(words.map(({ text }) => text).join(' '), /morning/i);
      const { end } = words.at(-1);
      assert.ok(end === undefined || (end > 500 && end < 10_000), `The last word ends at ${end} ms.`);
    },
  }));

const voiceContracts = voiceEngines
  .filter(({ chosenBy }) => chosenBy)
  .map(({ id, variables, chosenBy }): Contract => ({
    name: `voice ${id}`,
    lacks: (settings) => unlessAnyIsSet(settings, variables[chosenBy]),
    async run({ settings, folder, signal }) {
      const { soundMs } = await say(id, settings, folder, signal);
      assert.ok(soundMs > 500 && soundMs < 10_000, `Five words take ${soundMs} ms.`);
    },
  }));

const imageContract: Contract = {
  name: 'image openai',
  lacks: (settings) => unlessAnyIsSet(settings, 'OPENAI_API_KEY', 'OPENAI_IMAGE_BASE_URL'),
  async run({ settings, folder, signal }) {
    const path = join(folder, 'cover.jpg');
    await openImageModel(settings).generate(coverPrompt({ title: 'The Lighthouse' }), path, signal);
    const { type, width, height } = imageMeta(await readFile(path));
    assert.deepEqual([type, width, height], ['jpg', 1024, 1024]);
  },
};

export const engineContracts = [...chatContracts, ...speechContracts, ...voiceContracts, imageContract];
