import { faultOfStatus, ProviderError, quoted, retryAfterMs, type ProviderFault } from '../provider-error.js';
import type { Connection } from './connection.js';

/** An error that a service answered with, in its status or inside a 200. */
export interface Answer {
  status: number;
  /** Its sentences, for people. */
  words: string;
  /** Its names for the error, or the whole body if that is not JSON. */
  codes: string;
  waitMs: number | undefined;
}

export const NO_CREDIT =
  /insufficient_quota|credit_balance_exhausted|(?:spend|usage)_limit_(?:exceeded|reached)|balance is (?:negative|too low)|specified (?:workspace )?API usage limits|(?:key|budget) limit exceeded/i;
const DAILY_QUOTA = /PerDay/;
const TOO_MANY = /rate.?limit|too many requests/i;
const TOO_LONG =
  /exceed_context_size|context_length_exceeded|context (?:length|size|window)|prompt is too long|maximum number of tokens allowed/i;

/** Services nest the same few fields differently, and Gemini wraps all in an array. */
export function readAnswer(status: number, body: string, headers?: Headers): Answer {
  const [words, codes]: [string[], string[]] = [[], []];
  let waitMs = retryAfterMs(headers);
  try {
    JSON.parse(body, (name, value: unknown) => {
      if (typeof value !== 'string') return value;
      if (/^(?:error|message|err_msg|detail|raw)$/.test(name)) words.push(value);
      if (/^(?:type|code|param|err_code|error_code|quotaId)$/.test(name)) codes.push(value);
      // Gemini states its wait here, and sends no header.
      if (name === 'retryDelay' && /^\d+(?:\.\d+)?s$/.test(value)) waitMs ??= Number.parseFloat(value) * 1000;
      return value;
    });
  } catch {
    // A proxy's error page has nothing to quote.
    codes.push(body);
  }
  return { status, words: words.join(': '), codes: codes.join(' '), waitMs };
}

function faultOf({ status, words, codes, waitMs }: Answer): ProviderFault {
  const said = `${codes} ${words}`;
  // OpenRouter holds credit for the calls in flight, and says when some will be free.
  if (status === 402 && waitMs !== undefined) return 'busy';
  if (NO_CREDIT.test(said)) return 'credit';
  if (status === 400 && /API[ _]key/i.test(said)) return 'key';
  if (status === 400 && TOO_LONG.test(said)) return 'too-long';
  // One request that is over a whole minute's tokens is not helped by waiting.
  if (status === 429 && /Request too large/.test(said)) return 'too-long';
  // Deepgram's answer to an upload that was cut off.
  if (status === 422 && /ASR_UNPROCESSABLE_ENTITY/.test(said)) return 'passing';
  // AssemblyAI's limit on requests answers 403.
  return status === 403 && TOO_MANY.test(said) ? 'busy' : faultOfStatus(status);
}

export function answeredError({ name, key, keyAdvice, advice }: Connection, answer: Answer): ProviderError {
  const { status, words, codes, waitMs } = answer;
  if (status === 429 && DAILY_QUOTA.test(codes))
    return new ProviderError(
      'credit',
      `The day's quota at ${name} is spent; resume tomorrow, or raise the quota.`,
    );
  const fault = faultOf(answer);
  const said = quoted(words, [key]);
  const answered = `${name} answered ${status}${said}`;
  const sentences: Partial<Record<ProviderFault, string>> = {
    // The words of a 401 add nothing but a part of the key.
    key: `${name} did not accept the key${status === 401 ? ' (401)' : said}; ${keyAdvice}.`,
    credit: `The account has no credit left: ${answered}; add some, then resume.`,
    rejected: `${answered}; ${advice}.`,
  };
  return new ProviderError(fault, sentences[fault] ?? `${answered}.`, waitMs);
}
