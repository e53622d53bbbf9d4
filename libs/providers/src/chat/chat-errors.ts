import { ProviderError } from '../provider-error.js';
import { answeredError, type Answer } from '../remote/answered-error.js';
import type { Connection } from '../remote/connection.js';

/** The service turns away this text, not the key or the request's form. */
export class Moderated extends ProviderError {}

/** Servers other than OpenAI's own that have said that they take only `max_completion_tokens`. */
export const wantCompletionTokens = new Set<string>();

export function chatError(connection: Connection, answer: Answer): ProviderError {
  const { name, address, model } = connection;
  const { status, words, codes } = answer;
  // OpenRouter also answers 403 for a spent key, which must not pass for a refusal.
  const isModerated =
    (status === 403 && /moderation|flagged|request blocked/i.test(words)) ||
    (status === 400 && /content_filter|content_policy_violation|invalid_prompt/.test(codes));
  if (isModerated) return new Moderated('rejected', `${name} does not take this text.`);
  if (/unsupported_parameter/.test(codes) && /\bmax_tokens\b/.test(codes)) {
    wantCompletionTokens.add(address);
    return new ProviderError('passing', `${model} does not take max_tokens.`, 0);
  }
  return answeredError(connection, answer);
}
