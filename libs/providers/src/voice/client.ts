import { BadInput, type Settings } from '#contracts';
import { rm, writeFile } from 'node:fs/promises';
import { asProviderError, ProviderError } from '../provider-error.js';
import { connectionOf, listPriceFactor } from '../remote/connection.js';
import { optional } from '../remote/keys.js';
import type { Utterance, Voices } from './port.js';
import { type VoiceEngine, voiceEngines } from './registry.js';
import { type Clip, measureClip } from './sound.js';

/** Captions are timed within a piece by its letters, so longer pieces would let them drift. */
const LONGEST_PIECE = 600;

/** One engine, set up for one language. */
export interface VoiceClient {
  engine: VoiceEngine;
  model: string;
  /** The base URL, or the program. */
  address: string;
  voices: Voices;
  /** For `piecesOf`. */
  limit: number;
  /** Null where the price is not known. */
  usdPerCharacter: number | null;
  /** Writes a WAV file. Fails only with ProviderError; an aborted signal is a `timeout`. */
  speak(utterance: Utterance, outPath: string, signal: AbortSignal): Promise<Clip>;
}

/** In any letter case, and `espeak` as well as `espeak-ng`. */
function findVoiceEngine(id: string): VoiceEngine {
  const plain = (name: string) =>
    name
      .toLowerCase()
      .replace(/[^a-z]/g, '')
      .replace(/ng$/, '');
  const found = voiceEngines.find((engine) => plain(engine.id) === plain(id));
  if (found) return found;
  throw new BadInput(
    `"${id}" is not a voice engine; choose from ${voiceEngines.map((engine) => engine.id).join(', ')}.`,
  );
}

async function open(engine: VoiceEngine, settings: Settings, language: string): Promise<VoiceClient> {
  const { name, variables, price } = engine;
  const connection = connectionOf(engine, settings);
  const { adapter } = await engine.load();
  const chosen = {
    narrator: optional(settings, variables.narrator),
    announcer: optional(settings, variables.announcer),
  };
  const factor = engine.id === 'openai' ? listPriceFactor(connection) : 1;
  return {
    engine,
    model: connection.model,
    address: connection.address,
    voices: await adapter.voicesFor(connection, language, chosen),
    limit: Math.min(engine.limit, LONGEST_PIECE),
    usdPerCharacter: factor && factor * (price?.usdPerCharacter ?? 0),
    async speak(utterance, outPath, signal) {
      if (utterance.text.length > engine.limit)
        throw new ProviderError('too-long', `${name} takes at most ${engine.limit} characters at once.`);
      try {
        await writeFile(outPath, await adapter.speak(connection, utterance, signal));
        return await measureClip(outPath, signal);
      } catch (error) {
        await rm(outPath, { force: true });
        throw asProviderError(
          name,
          error instanceof BadInput
            ? new ProviderError('passing', `${name} gave a reply that is not audio.`)
            : error,
          signal,
        );
      }
    },
  };
}

/** The engine named; else the first that is set up; else eSpeak NG. Throws BadInput, before anything is bought, if it cannot speak the language. */
export async function openVoiceEngine(
  id: string | undefined,
  settings: Settings,
  language: string,
): Promise<VoiceClient> {
  const isSetUp = ({ chosenBy, variables }: VoiceEngine) =>
    !chosenBy || optional(settings, variables[chosenBy]);
  return open(id ? findVoiceEngine(id) : voiceEngines.find(isSetUp)!, settings, language);
}
