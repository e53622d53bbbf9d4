import { BadInput, baseLanguage, languageName, type Settings } from '#contracts';
import { mayHoldKey, sameOrigin } from '../origins.js';
import type { Connection } from './port.js';
import { speechEngines, type SpeechEngine } from './registry.js';

function read(settings: Settings, name: string | undefined): string | undefined {
  return (name && settings[name]?.trim()) || undefined;
}

/** In any letter case, and `whisper.cpp` as well as `whisper-cpp`. */
export function findSpeechEngine(id: string): SpeechEngine {
  const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, '');
  const found = speechEngines.find((engine) => plain(engine.id) === plain(id));
  if (found) return found;
  throw new BadInput(
    `"${id}" is not a speech engine; choose from ${speechEngines.map((engine) => engine.id).join(', ')}.`,
  );
}

export function connectionOf(
  engine: Pick<SpeechEngine, 'id' | 'name' | 'variables' | 'defaultAddress' | 'defaultModel'>,
  settings: Settings,
): Connection {
  const { id, name, variables, defaultAddress } = engine;
  const address = read(settings, variables.address) ?? defaultAddress;
  const model = read(settings, variables.model) ?? engine.defaultModel;
  if (!model) throw new BadInput(`${id} needs a model; set ${variables.model} to the path of a model file.`);
  if (!variables.key) return { name, address, model, key: undefined, keyAdvice: '' };

  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new BadInput(
      `${variables.address} is not a plain http or https URL; give one such as ${defaultAddress}.`,
    );
  }
  const allowed = mayHoldKey(address, defaultAddress, settings);
  const key = allowed ? read(settings, variables.key) : undefined;
  if (!key && sameOrigin(address, defaultAddress))
    throw new BadInput(`${id} needs a key; set ${variables.key}.`);
  if (key && /[^\x21-\x7e]/.test(key)) {
    throw new BadInput(
      `${variables.key} holds a space or another character that no key has; copy the key again.`,
    );
  }
  const keyAdvice = allowed
    ? `check ${variables.key}`
    : `no key was sent, so set ${variables.key} and add ${url.origin} to DRAGOMAN_TRUSTED_ORIGINS`;
  return { name, address: address.replace(/\/+$/, ''), model, key, keyAdvice };
}

export function isSetUp({ variables }: SpeechEngine, settings: Settings): boolean {
  const signs = variables.key ? [variables.key, variables.address] : [variables.model];
  return signs.some((name) => read(settings, name));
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
