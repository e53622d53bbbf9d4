import type OpenAI from 'openai';
import type { answeredError } from './answered-error.js';
import type { Connection } from './connection.js';
import { exchange } from './exchange.js';

/** The SDK fills its headers from OPENAI_* variables, which are for OpenAI alone. */
function ownHeaders({ key }: Connection, init: RequestInit | undefined): Record<string, string> {
  return {
    ...(typeof init?.body === 'string' && { 'content-type': 'application/json' }),
    ...(key && { authorization: `Bearer ${key}` }),
  };
}

/** `connection.official` must mean OpenAI itself. */
export async function callOpenAi<T>(
  connection: Connection,
  signal: AbortSignal,
  call: (client: OpenAI) => Promise<T>,
  errorOf?: typeof answeredError,
): Promise<T> {
  const { default: Client } = await import('openai');
  const { address, key, official } = connection;
  return exchange(
    connection,
    signal,
    (guard) => {
      const send: typeof fetch = (url, init) =>
        guard(
          (guarded) => fetch(url, guarded),
          official ? init : { ...init, headers: ownHeaders(connection, init) },
        );
      const client = new Client({
        baseURL: address,
        apiKey: key ?? 'none',
        maxRetries: 0,
        logLevel: 'off',
        // The SDK looks for `Response` to learn that FormData works; otherwise it makes a trial request.
        fetch: Object.assign(send, { Response }),
      });
      return call(client);
    },
    errorOf,
  );
}
