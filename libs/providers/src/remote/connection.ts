import { BadInput, type Settings } from '#contracts';
import { isLoopback } from '../origins.js';
import { accessTo, optional, plainUrl } from './keys.js';

/** A speech, voice or image engine, as its registry describes it. */
export interface Service {
  id: string;
  name: string;
  /** The names of its settings. An engine with a `key` is a service; the others are local programs. */
  variables: { key?: string; address: string; model?: string };
  /** The base URL, or the program. */
  defaultAddress: string;
  /** Empty where the user has to supply one. */
  defaultModel: string;
}

/** What an adapter needs from the settings. */
export interface Connection {
  name: string;
  /** A base URL, or for a local engine the program. */
  address: string;
  official: boolean;
  model: string;
  key: string | undefined;
  /** What to tell the user if the service turns the key away. */
  keyAdvice: string;
  /** What to tell the user if the address or the request is wrong. */
  advice: string;
}

export function connectionOf(service: Service, settings: Settings): Connection {
  const { id, name, variables, defaultAddress } = service;
  // Whoever has pointed OpenAI's SDK elsewhere does not want that key sent to OpenAI.
  const addressNames = [
    variables.address,
    ...(variables.key === 'OPENAI_API_KEY' ? ['OPENAI_BASE_URL'] : []),
  ];
  const addressName = addressNames.find((each) => optional(settings, each)) ?? variables.address;
  const given = optional(settings, addressName) ?? defaultAddress;
  const model = optional(settings, variables.model) ?? service.defaultModel;
  if (!model) throw new BadInput(`${id} needs a model; set ${variables.model} to the path of a model file.`);
  const advice = `check ${[addressName, variables.model].filter(Boolean).join(' and ')}`;
  if (!variables.key)
    return { name, address: given, official: false, model, key: undefined, keyAdvice: '', advice };

  const address = plainUrl(addressName, given, defaultAddress);
  const { official, keys, keyAdvice } = accessTo(address, defaultAddress, variables.key, settings);
  if (official && keys.length === 0) throw new BadInput(`${id} needs a key; set ${variables.key}.`);
  // Always the first: only the account that started a job can poll it.
  return { name, address, official, model, key: keys[0], keyAdvice, advice };
}

/** Whose prices hold at a server that speaks OpenAI's protocol: none on this machine, or else unknown ones. */
export function listPriceFactor({ address, official }: Connection): 0 | 1 | null {
  if (official) return 1;
  return isLoopback(new URL(address).hostname) ? 0 : null;
}
