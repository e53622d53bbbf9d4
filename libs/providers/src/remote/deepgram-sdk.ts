import type { DeepgramClient } from '@deepgram/sdk';
import type { Connection } from './connection.js';
import { exchange } from './exchange.js';

/** The caller's signal takes the place of the SDK's own, which gives up after 60 s. */
export async function callDeepgram<T>(
  connection: Connection,
  signal: AbortSignal,
  call: (client: DeepgramClient) => Promise<T>,
): Promise<T> {
  const { DeepgramClient: Client } = await import('@deepgram/sdk');
  return exchange(connection, signal, (guard) =>
    call(
      new Client({
        baseUrl: connection.address,
        apiKey: connection.key ?? 'none',
        maxRetries: 0,
        fetch: (url, init) => guard((guarded) => fetch(url, guarded), init),
      }),
    ),
  );
}
