import {
  BadInput,
  jsonField,
  parseInput,
  type JobRequest,
  type ModelChoice,
  type Price,
  type Settings,
} from '#contracts';
import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { dialects, findDialect } from './chat/dialects.js';
import { FREE, listedPrice } from './chat/prices.js';

export const APERTIUM = 'apertium';

export const isLanguageModel = ({ engine }: ModelChoice) => engine !== APERTIUM;

/** `engine:model`, as manifests and engines' records name it. */
export function systemName({ engine, model }: ModelChoice): string {
  return engine === model ? engine : `${engine}:${model}`;
}

const priceSetting = z.object({
  prices: jsonField(z.record(z.string(), z.tuple([z.number().nonnegative(), z.number().nonnegative()]))),
});

/** From the setting `prices`: a model's name, and US dollars a million tokens in and out. */
function overriddenPrice(model: string, settings: Settings): Price | undefined {
  const { prices } = parseInput(priceSetting, { prices: settings.DRAGOMAN_PRICES ?? {} });
  return Object.hasOwn(prices, model) ? { input: prices[model]![0], output: prices[model]![1] } : undefined;
}

type Wish = Pick<JobRequest, 'engine' | 'model' | 'baseUrl' | 'price' | 'contextTokens' | 'concurrency'>;

function defaultEngine(wish: Wish, settings: Settings): string {
  if (wish.baseUrl) return 'openai';
  const keyed = dialects.find(({ keyName, local }) => !local && keyName && settings[keyName]);
  if (keyed || !wish.model) return keyed?.id ?? APERTIUM;
  throw new BadInput(
    `No key is set for a provider of ${wish.model}; set one, or name the engine with --engine.`,
  );
}

/** Settles an engine and model: the ones asked for, else the engine whose key is set, else Apertium. */
export function chooseModel(wish: Wish, settings: Settings): ModelChoice {
  const name = wish.engine ?? defaultEngine(wish, settings);
  const { concurrency } = wish;
  if (name.toLowerCase() === APERTIUM) return { engine: APERTIUM, model: APERTIUM, price: FREE, concurrency };
  const dialect = findDialect(name);
  if (!dialect) {
    const known = [APERTIUM, ...dialects.map(({ id }) => id)].join(', ');
    throw new BadInput(`"${name}" is not an engine; choose one of ${known}.`);
  }
  const model = wish.model ?? dialect.defaultModel;
  if (!model) throw new BadInput(`${dialect.id} has no default model; name one with --model.`);
  const given = wish.price && { input: wish.price[0]!, output: wish.price[1]! };
  return {
    engine: dialect.id,
    model,
    // Whoever has pointed OpenAI's SDK elsewhere does not want that key sent to OpenAI.
    baseUrl: wish.baseUrl ?? (dialect.id === 'openai' ? settings.OPENAI_BASE_URL : undefined),
    price: given ?? overriddenPrice(model, settings) ?? (dialect.local ? FREE : listedPrice(model)),
    contextTokens: wish.contextTokens ?? dialect.contextTokens,
    concurrency,
  };
}

/** `model` is another model of the job's own engine and server; `engine` or `engine:model` is another engine. */
export function chooseOtherModel(
  spec: string,
  wish: Wish,
  own: ModelChoice,
  settings: Settings,
): ModelChoice {
  const [first = '', ...rest] = spec.split(':');
  const engine = first.toLowerCase() === APERTIUM ? APERTIUM : findDialect(first)?.id;
  const model = engine ? rest.join(':') || undefined : spec;
  if ((engine ?? own.engine) !== own.engine) return chooseModel({ engine, model }, settings);
  if (!isLanguageModel(own)) throw new BadInput(`Name the engine of ${spec} too, as in openai:${spec}.`);
  return chooseModel(
    {
      ...wish,
      engine: own.engine,
      model,
      price: model && (overriddenPrice(model, settings) ?? listedPrice(model)) ? undefined : wish.price,
    },
    settings,
  );
}

/** How many calls to have in flight at first and at most. */
export function startingLimit({ engine, concurrency }: ModelChoice) {
  const queues = findDialect(engine)?.local ?? false;
  const fixed = concurrency ?? (engine === APERTIUM ? availableParallelism() : undefined);
  if (fixed) return { start: fixed, most: fixed, queues };
  return queues ? { start: 1, most: 16, queues } : { start: 64, most: 256, queues };
}
