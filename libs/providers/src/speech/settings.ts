import { BadInput, baseLanguage, languageName, type Settings } from '#contracts';
import { connectionOf } from '../remote/connection.js';
import { optional } from '../remote/keys.js';
import { speechEngines, type SpeechEngine } from './registry.js';

/** In any letter case, and `whisper.cpp` as well as `whisper-cpp`. */
export function findSpeechEngine(id: string): SpeechEngine {
  const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, '');
  const found = speechEngines.find((engine) => plain(engine.id) === plain(id));
  if (found) return found;
  throw new BadInput(
    `"${id}" is not a speech engine; choose from ${speechEngines.map((engine) => engine.id).join(', ')}.`,
  );
}

export function isSetUp({ variables }: SpeechEngine, settings: Settings): boolean {
  const signs = variables.key ? [variables.key, variables.address] : [variables.model];
  return signs.some((name) => optional(settings, name));
}

/** The engines named; else all that are set up; else PocketSphinx. Throws before anything is bought if one cannot run. */
export function chooseSpeechEngines(
  named: readonly string[] | undefined,
  settings: Settings,
  language?: string,
): SpeechEngine[] {
  const wanted = named?.length
    ? [...new Set(named.map(findSpeechEngine))]
    : speechEngines.filter((engine) => isSetUp(engine, settings));
  const engines = wanted.length > 0 ? wanted : [findSpeechEngine('pocketsphinx')];
  for (const engine of engines) {
    connectionOf(engine, settings);
    if (language && engine.onlyLanguage && engine.onlyLanguage !== baseLanguage(language)) {
      throw new BadInput(
        `${engine.name} knows only ${languageName(engine.onlyLanguage)}; for ${languageName(language)}, use another speech engine by setting its key (such as DEEPGRAM_API_KEY) or WHISPER_CPP_MODEL.`,
      );
    }
  }
  return engines;
}
