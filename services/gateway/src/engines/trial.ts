import { messageOf, type EngineTest, type EngineTestRequest, type Settings } from '#contracts';
import { endpointOf } from '#providers';
import { apertiumModes, translateWithApertium } from '#providers/apertium';
import { chat } from '#providers/chat/chat';
import { run } from '#providers/media/ffmpeg';
import { AUDIO_EXTENSION } from '#providers/media/index';
import { openSpeechEngine } from '#providers/speech/index';
import { withScratchFolder } from '#runtime';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { modelFor } from './readiness.js';

type Trial = (asked: EngineTestRequest, settings: Settings, signal: AbortSignal) => Promise<string>;

const TIMEOUT_MS = 60_000;
const SAMPLE = 'The light is on.';
const TONE = ['-f', 'lavfi', '-i', 'sine=duration=2:sample_rate=16000', '-c:a', 'libopus'];

const TRIALS: Record<EngineTestRequest['kind'], Trial> = {
  async chat({ id, model }, settings, signal) {
    const choice = modelFor({ engine: id, model }, settings);
    const endpoint = endpointOf(choice, settings);
    const question = { system: 'You translate from English (en) into Spanish (es).', user: `1|${SAMPLE}` };
    const maxTokens = 50 + endpoint.dialect.reasoningTokens;
    await chat(endpoint, { ...question, model: choice.model, maxTokens }, signal);
    return `${choice.model} answered.`;
  },

  async apertium(_asked, _settings, signal) {
    const [mode] = (await apertiumModes()) ?? [];
    if (!mode) throw new Error('Apertium is not installed, or has no pair.');
    await translateWithApertium(mode, [SAMPLE], signal);
    return `The pair ${mode} ran.`;
  },

  async speech({ id }, settings, signal) {
    const client = await openSpeechEngine(id, settings);
    const submission = await withScratchFolder(async (folder) => {
      const path = join(folder, `tone${AUDIO_EXTENSION}`);
      await run('ffmpeg', [...TONE, path], { task: 'make a test tone', signal });
      return client.submit(path, { language: 'en', signal });
    });
    while ('jobId' in submission && !(await client.poll(submission.jobId, signal)))
      await sleep(2000, undefined, { signal });
    return `${client.engine.name} took two seconds of audio, and answered.`;
  },
};

/** One small call through the adapter that jobs use. */
export async function tryEngine(asked: EngineTestRequest, settings: Settings): Promise<EngineTest> {
  const started = Date.now();
  const outcome = await TRIALS[asked.kind](asked, settings, AbortSignal.timeout(TIMEOUT_MS)).then(
    (detail) => ({ ok: true, detail }),
    (error: unknown) => ({ ok: false, detail: messageOf(error) }),
  );
  return { ...outcome, ms: Date.now() - started };
}
