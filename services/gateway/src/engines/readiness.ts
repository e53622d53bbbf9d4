import { jobRequestSchema, messageOf, parseInput, withDefaults } from '#contracts';
import type { Engine, ModelChoice, Settings } from '#contracts';
import { APERTIUM, chooseModel, dialects, endpointOf, type Dialect } from '#providers';
import { apertiumModes } from '#providers/apertium';
import { isSetUp, speechEngines, type SpeechEngine } from '#providers/speech/index';
import { connectionOf } from '#providers/remote/connection';
import { execa } from 'execa';

/** The model that a job would get if it asked for this. */
export function modelFor(
  wish: { engine?: string; model?: string | undefined },
  settings: Settings,
): ModelChoice {
  const usual = chooseModel(parseInput(jobRequestSchema, withDefaults({ to: 'en' }, settings)), settings);
  if ((wish.engine ?? usual.engine) !== usual.engine) return chooseModel(wish, settings);
  return { ...usual, model: wish.model ?? usual.model };
}

function chatEngine({ id, local, defaultModel }: Dialect, settings: Settings): Engine {
  const engine = { kind: 'chat' as const, id, pairs: [] };
  try {
    const choice = modelFor({ engine: id }, settings);
    endpointOf(choice, settings);
    const isDefault = modelFor({}, settings).engine === id;
    // Nothing but the settings shows that a local server is meant to run.
    const advice = local && !isDefault ? `Start ${id} and set DRAGOMAN_ENGINE=${id}.` : null;
    return { ...engine, ready: !advice, isDefault, model: choice.model, advice };
  } catch (error) {
    return {
      ...engine,
      ready: false,
      isDefault: false,
      model: defaultModel ?? null,
      advice: messageOf(error),
    };
  }
}

async function apertiumEngine(isDefault: boolean): Promise<Engine> {
  const pairs = (await apertiumModes()) ?? [];
  const advice = pairs.length > 0 ? null : 'Install the packages apertium and apertium-eng-spa.';
  return { kind: 'apertium', id: APERTIUM, ready: !advice, isDefault, model: null, pairs, advice };
}

async function speechAdvice(engine: SpeechEngine, settings: Settings): Promise<string | null> {
  const { address } = connectionOf(engine, settings);
  if (engine.variables.key) return null;
  const { code } = await execa(address, ['--help'], { reject: false, stdio: 'ignore', timeout: 5000 });
  return code ? `Install ${engine.name}, or set ${engine.variables.address}.` : null;
}

async function speechEngine(engine: SpeechEngine, settings: Settings): Promise<Engine> {
  const advice = await speechAdvice(engine, settings).catch(messageOf);
  const noneIsSetUp = !speechEngines.some((each) => isSetUp(each, settings));
  const isDefault = noneIsSetUp ? engine.id === 'pocketsphinx' : isSetUp(engine, settings);
  // A local model is a path on the server.
  const model = engine.variables.key ? (settings[engine.variables.model!] ?? engine.defaultModel) : null;
  return { kind: 'speech', id: engine.id, ready: !advice, isDefault, model, pairs: [], advice };
}

export async function enginesOf(settings: Settings): Promise<Engine[]> {
  const chat = dialects.map((dialect) => chatEngine(dialect, settings));
  const offline = (settings.DRAGOMAN_ENGINE?.toLowerCase() ?? APERTIUM) === APERTIUM;
  const others = await Promise.all([
    apertiumEngine(offline && !chat.some(({ isDefault }) => isDefault)),
    ...speechEngines.map((engine) => speechEngine(engine, settings)),
  ]);
  return [...chat, ...others];
}
