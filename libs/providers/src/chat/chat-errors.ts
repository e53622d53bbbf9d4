import { codeOf } from '#contracts';
import {
  faultOfStatus,
  ProviderError,
  retryAfterMs,
  withoutKey,
  type ProviderFault,
} from '../provider-error.js';
import type { Endpoint } from './endpoint.js';

export interface ErrorBody {
  message?: unknown;
  type?: unknown;
  code?: unknown;
  details?: { error_code?: unknown };
}

const NO_CREDIT =
  /insufficient_quota|credit_balance_exhausted|spend_limit_(exceeded|reached)|usage_limit_exceeded/;
const TOO_LONG =
  /exceed_context_size|context_length_exceeded|context (length|size|window)|prompt is too long/i;
const NOBODY_THERE =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL/;

function faultOf(
  status: number,
  said: string,
  waitMs: number | undefined,
  { dialect }: Endpoint,
): ProviderFault {
  if (NO_CREDIT.test(said) || /credit balance is too low/i.test(said)) return 'credit';
  if (status === 400 && /API[ _]key/i.test(said)) return 'key';
  if (status === 400 && TOO_LONG.test(said)) return 'too-long';
  if (dialect.id === 'openrouter' && status === 402 && waitMs !== undefined) return 'busy';
  return faultOfStatus(status);
}

/** An error that the server answered with, in its status or inside a 200. */
export function answeredError(
  endpoint: Endpoint,
  status: number,
  body: ErrorBody | undefined,
  headers?: Headers,
) {
  const message = typeof body?.message === 'string' ? body.message : '';
  const codes = JSON.stringify([body?.type, body?.code, body?.details?.error_code]);
  const waitMs = retryAfterMs(headers);
  const fault = faultOf(status, `${codes} ${message}`, waitMs, endpoint);
  const quoted = withoutKey(message, endpoint.key)
    .replace(/\s+/g, ' ')
    .slice(0, 300)
    .replace(/[. ]+$/, '');
  const server = new URL(endpoint.baseUrl).origin;
  const answered = `${server} answered ${status}${quoted ? ` (${quoted})` : ''}`;
  const sentences: Partial<Record<ProviderFault, string>> = {
    key: `${server} did not accept the key (${status}); ${endpoint.keyAdvice}.`,
    credit: `The account has no credit left: ${answered}; add some, then resume.`,
    rejected: `${answered}; check --model and --base-url.`,
  };
  return new ProviderError(fault, sentences[fault] ?? `${answered}.`, waitMs);
}

/** An error on the way to the server or back. */
export function transportError(endpoint: Endpoint, error: unknown): ProviderError {
  const server = new URL(endpoint.baseUrl).origin;
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    const code = cause.message === 'bad port' ? 'bad port' : (codeOf(cause) ?? '');
    if (code === 'bad port' || NOBODY_THERE.test(code)) {
      const advice = 'check that the server is running and that --base-url is right';
      return new ProviderError('unreachable', `Could not reach ${server} (${code}); ${advice}.`);
    }
  }
  return new ProviderError(
    'passing',
    `${server} gave no readable reply; check that it is an OpenAI-compatible API.`,
  );
}
