import { messageOf, type Settings } from '#contracts';
import type OpenAI from 'openai';
import { isLoopback, sameOrigin } from '../origins.js';
import { ProviderError } from '../provider-error.js';
import { exchange } from '../speech/http.js';
import type { Connection } from '../speech/port.js';
import { connectionOf } from '../speech/settings.js';

export type Service = Pick<SpeechEngine, 'id' | 'name' | 'variables' | 'defaultAddress' | 'defaultModel'>;

/** Addresses and keys follow the speech engines' rules, which read only these fields. */
export function connect(service: Service, settings: Settings): Connection {
  return connectionOf(service, settings);
}

/** Whose prices hold at a server that speaks OpenAI's protocol: none on this machine, or else unknown ones. */
export function listPriceFactor({ address }: Connection, { defaultAddress }: Service): 0 | 1 | null {
  if (sameOrigin(address, defaultAddress)) return 1;
  return isLoopback(new URL(address).hostname) ? 0 : null;
}

export async function callOpenAi<T>(
  connection: Connection,
  signal: AbortSignal,
  call: (client: OpenAI) => Promise<T>,
): Promise<T> {
  const { default: Client } = await import('openai');
  const { address, key } = connection;
  // The SDK's own headers may hold OPENAI_* variables that other servers must not see.
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return exchange(connection, signal, (guard) =>
    call(
      new Client({
        baseURL: address,
        apiKey: key ?? 'none',
        maxRetries: 0,
        logLevel: 'off',
        fetch: (url, init) => guard((guarded) => fetch(url, guarded), { ...init, headers }),
      }),
    ),
  );
}

/** Whatever went wrong, as the error that a purchase understands. */
export function asProviderError(name: string, error: unknown, signal: AbortSignal): ProviderError {
  if (signal.aborted) return new ProviderError('timeout', `${name} was stopped before it answered.`);
  return error instanceof ProviderError
    ? error
    : new ProviderError('passing', `${name} failed: ${messageOf(error)}`);
}
