import { ProviderError, UnreadReply } from '../provider-error.js';
import { answeredError, readAnswer } from './answered-error.js';
import type { Connection } from './connection.js';
import { transportError } from './transport-error.js';

/** Makes one request through `send`, which is `fetch` or an SDK's own way to call it. */
export type Guard = (send: (init: RequestInit) => Promise<Response>, init?: RequestInit) => Promise<Response>;

/** Runs an SDK's calls and reads failures from the HTTP exchange itself, as each SDK loses some of it. */
export async function exchange<T>(
  connection: Connection,
  signal: AbortSignal,
  calls: (guard: Guard) => Promise<T>,
  errorOf = answeredError,
): Promise<T> {
  const { address, advice } = connection;
  let failure: ProviderError | undefined;
  let taken = false;
  const guard: Guard = async (send, init) => {
    try {
      // A redirect would take the user's text elsewhere, and fetch would keep a copy of each upload for it.
      const response = await send({ ...init, signal, redirect: 'error', window: null });
      taken = response.ok;
      if (taken) return response;
      failure = errorOf(connection, readAnswer(response.status, await response.text(), response.headers));
    } catch (error) {
      failure = transportError(address, error, advice);
    }
    // Not thrown: Deepgram's SDK would leave its timer running, and the process could not end.
    return new Response(null, { status: 400 });
  };
  try {
    return await calls(guard);
  } catch (error) {
    if (failure || error instanceof ProviderError) throw failure ?? error;
    const { fault, message } = transportError(address, error, advice);
    throw new (taken ? UnreadReply : ProviderError)(fault, message);
  }
}
