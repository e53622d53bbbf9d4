import { messageOf, oneLine } from '#contracts';

/**
 * - `busy`: over a rate or concurrency limit; wait, and send fewer at once
 * - `passing`: a server fault, a dropped connection or an unreadable reply; try again
 * - `timeout`: no reply in time; the call may have been billed
 * - `unreachable`: nothing answers at that address
 * - `key`: the credentials are missing, wrong or expired
 * - `credit`: the account is out of money or quota
 * - `too-long`: the request does not fit the model's context or the service's size limit
 * - `rejected`: the service will never accept this request
 */
export type ProviderFault =
  'busy' | 'passing' | 'timeout' | 'unreachable' | 'key' | 'credit' | 'too-long' | 'rejected';

/** Every adapter fails with this. Adapters never retry; the message is a sentence for the user and holds no key. */
export class ProviderError extends Error {
  override readonly name = 'ProviderError';

  constructor(
    readonly fault: ProviderFault,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The service took the request, and its reply broke off on the way, so the call may have been billed. */
export class UnreadReply extends ProviderError {}

/** Reads `retry-after-ms`, or `Retry-After` as seconds or a date. */
export function retryAfterMs(headers: Headers | undefined): number | undefined {
  const exact = Number.parseFloat(headers?.get('retry-after-ms') ?? '');
  if (exact >= 0) return exact;
  const value = headers?.get('retry-after') ?? '';
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** What an HTTP status means where a service's own error codes say no more. */
export function faultOfStatus(status: number): ProviderFault {
  if (status === 429 || status === 529) return 'busy';
  if (status === 408 || status >= 500) return 'passing';
  if (status === 401 || status === 403) return 'key';
  if (status === 402) return 'credit';
  return status === 413 ? 'too-long' : 'rejected';
}

/** Services quote the key that they were sent, whole or half masked. */
function withoutKey(text: string, key: string | undefined): string {
  const masked = text.replace(/(?<![\w-])[\w-]*\*{3,}[\w-]*/g, '[key]');
  return key ? masked.replaceAll(key, '[key]') : masked;
}

/** A service's own words, as a parenthesis that is fit to show. */
export function quoted(said: string | undefined, secrets: readonly (string | undefined)[]): string {
  const masked = secrets.reduce<string>(withoutKey, said ?? '');
  const words = oneLine(masked).slice(0, 300).replace(/\.$/, '');
  return words && ` (${words})`;
}

/** Whatever went wrong in an adapter, as the error that its caller understands. */
export function asProviderError(
  name: string,
  error: unknown,
  signal: AbortSignal,
  fault: ProviderFault = 'passing',
): ProviderError {
  if (signal.aborted) return new ProviderError('timeout', `${name} was stopped before it answered.`);
  return error instanceof ProviderError
    ? error
    : new ProviderError(fault, `${name} failed: ${messageOf(error)}`);
}
