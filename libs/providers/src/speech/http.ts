import { codeOf } from '#contracts';
import { openAsBlob } from 'node:fs';
import { extname } from 'node:path';
import {
  faultOfStatus,
  ProviderError,
  retryAfterMs,
  withoutKey,
  type ProviderFault,
} from '../provider-error.js';
import type { Connection } from './port.js';

const NOBODY_THERE =
  /^(?:\w*(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SSL)\w*|bad port)$/;
const NO_CREDIT =
  /balance is negative|insufficient_quota|credit_balance_exhausted|spend_limit_exceeded|usage_limit_exceeded/i;
const TOO_MANY = /rate.?limit|too many requests/i;

function sentence(
  { name, key, keyAdvice }: Connection,
  fault: ProviderFault,
  what: string,
  said: string,
): string {
  if (fault === 'key') return `${name} did not accept the key; ${keyAdvice}.`;
  if (fault === 'credit') return `${name} says that the account has no credit left; add some, then resume.`;
  const quoted = withoutKey(said, key).replace(/\s+/g, ' ').trim().slice(0, 300).replace(/\.$/, '');
  return `${name} ${what}${quoted && ` (${quoted})`}.`;
}

/** The words in any of the services' error bodies. */
function wordsOf(body: string): string {
  const words: string[] = [];
  try {
    JSON.parse(body, (name, value: unknown) => {
      if (/^(?:error|message|err_msg|detail)$/.test(name) && typeof value === 'string') words.push(value);
      return value;
    });
  } catch {
    // A proxy's error page has nothing to quote.
  }
  return words.join(': ');
}

async function answeredError(connection: Connection, response: Response): Promise<ProviderError> {
  const { status, headers } = response;
  const body = await response.text();
  // AssemblyAI's limit on requests answers 403.
  const busy = status === 403 && TOO_MANY.test(body);
  const fault = NO_CREDIT.test(body) ? 'credit' : busy ? 'busy' : faultOfStatus(status);
  return new ProviderError(
    fault,
    sentence(connection, fault, `answered ${status}`, wordsOf(body)),
    retryAfterMs(headers),
  );
}

/** A remote job that has ended without a transcript. Polling it again cannot help. */
export function failedJob(connection: Connection, said: string): ProviderError {
  const fault = NO_CREDIT.test(said) ? 'credit' : 'rejected';
  return new ProviderError(fault, sentence(connection, fault, 'could not transcribe the recording', said));
}

function transportError({ name, address }: Connection, error: unknown): ProviderError {
  for (let cause = error as Error | undefined; cause; cause = cause.cause as Error | undefined) {
    const code = codeOf(cause) ?? cause.message;
    if (NOBODY_THERE.test(code)) {
      return new ProviderError(
        'unreachable',
        `Could not reach ${new URL(address).origin} (${code}); check the address and the network.`,
      );
    }
    if (/(?:HEADERS|BODY)_TIMEOUT/.test(code))
      return new ProviderError('timeout', `${name} did not answer in time.`);
    if (code === 'unexpected redirect')
      return new ProviderError(
        'rejected',
        `${name} redirects elsewhere; set its base URL to the final address.`,
      );
  }
  return new ProviderError('passing', `${name} gave no readable reply.`);
}

/** Makes one request through `send`, which is `fetch` or an SDK's own way to call it. */
export type Guard = (send: (init: RequestInit) => Promise<Response>, init?: RequestInit) => Promise<Response>;

/** Runs an SDK's calls and reads failures from the HTTP exchange itself, as each SDK loses some of it. */
export async function exchange<T>(
  connection: Connection,
  signal: AbortSignal,
  calls: (guard: Guard) => Promise<T>,
): Promise<T> {
  let failure: ProviderError | undefined;
  const guard: Guard = async (send, init) => {
    try {
      // If it may follow a redirect, fetch keeps a copy of the whole upload in memory.
      const response = await send({ ...init, signal, redirect: 'error', window: null });
      if (response.ok) return response;
      failure = await answeredError(connection, response);
    } catch (error) {
      failure = transportError(connection, error);
    }
    // Not thrown: Deepgram's SDK would leave its timer running, and the process could not end.
    return new Response(null, { status: 400 });
  };
  try {
    return await calls(guard);
  } catch (error) {
    throw failure ?? (error instanceof ProviderError ? error : transportError(connection, error));
  }
}

/** Read from disk as it is sent. The recording's own name stays here. */
export async function audioFile(path: string): Promise<File> {
  return new File([await openAsBlob(path)], `audio${extname(path)}`);
}
