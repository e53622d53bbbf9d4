import { BadInput, type Settings, type Transcript } from '#contracts';
import { AUDIO_BYTES_PER_SECOND } from '../media/audio.js';
import { asProviderError, ProviderError } from '../provider-error.js';
import { connectionOf, listPriceFactor } from '../remote/connection.js';
import type { SpeechRequest, Submission } from './port.js';
import type { SpeechEngine } from './registry.js';
import { findSpeechEngine } from './settings.js';

/** One engine, set up. Its methods fail only with ProviderError; an aborted signal is a `timeout`. */
export interface SpeechClient {
  engine: SpeechEngine;
  model: string;
  /** Nothing for a server on this machine. */
  usdPerMinute: number;
  /** The longest piece of extracted audio that one submission can take. */
  longestMs: number;
  submit(audioPath: string, request: SpeechRequest): Promise<Submission>;
  /** Undefined means not yet. Leave a few seconds between calls. */
  poll(jobId: string, signal: AbortSignal): Promise<{ reply: unknown } | undefined>;
  normalise(reply: unknown): Transcript;
}

export async function openSpeechEngine(id: string, settings: Settings): Promise<SpeechClient> {
  const engine = findSpeechEngine(id);
  const connection = connectionOf(engine, settings);
  const { adapter } = await engine.load();
  const isOwnServer = engine.id === 'openai' && listPriceFactor(connection) === 0;

  function normalise(reply: unknown): Transcript {
    try {
      return adapter.normalise(reply);
    } catch {
      throw new ProviderError('passing', `${engine.name} gave a reply that is not a transcript.`);
    }
  }

  async function checked<T extends Submission | undefined>(
    work: Promise<T>,
    signal: AbortSignal,
  ): Promise<T> {
    try {
      const result = await work;
      // A reply that cannot be read must not be stored, or it would answer its own retry.
      if (result && 'reply' in result) normalise(result.reply);
      return result;
    } catch (error) {
      throw asProviderError(engine.name, error, signal, error instanceof BadInput ? 'rejected' : 'passing');
    }
  }

  return {
    engine,
    model: connection.model,
    usdPerMinute: isOwnServer ? 0 : engine.price.usdPerMinute,
    longestMs:
      1000 *
      Math.min(
        engine.limit.minutes * 60,
        Math.floor((engine.limit.bytes ?? Infinity) / AUDIO_BYTES_PER_SECOND),
      ),
    submit: (audioPath, request) => checked(adapter.submit(connection, audioPath, request), request.signal),
    poll: (jobId, signal) =>
      checked(
        adapter.poll?.(connection, jobId, signal) ??
          Promise.reject(new ProviderError('rejected', `${engine.name} has no jobs to poll.`)),
        signal,
      ),
    normalise,
  };
}
