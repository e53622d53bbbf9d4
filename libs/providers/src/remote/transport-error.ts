import { codeOf } from '#contracts';
import { ProviderError } from '../provider-error.js';

const NOBODY_THERE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SSL|LEAF_SIGNATURE/;

/** An error on the way to a service or back. Only the origin is named, as a path can be a secret. */
export function transportError(url: string, error: unknown, advice = 'check the address'): ProviderError {
  const { origin } = new URL(url);
  for (let cause = error as Error | undefined; cause; cause = cause.cause as Error | undefined) {
    const code = codeOf(cause) ?? '';
    // Fetch gives no code for a port that it bars, or for a redirect.
    if (NOBODY_THERE.test(code) || cause.message === 'bad port') {
      const sentence = `Could not reach ${origin} (${code || cause.message}); see that it is up, and ${advice}.`;
      return new ProviderError('unreachable', sentence);
    }
    if (cause.message === 'unexpected redirect')
      return new ProviderError(
        'rejected',
        `${origin} redirects elsewhere; set the base URL to the final address.`,
      );
    if (/(?:HEADERS|BODY)_TIMEOUT/.test(code))
      return new ProviderError('timeout', `${origin} did not answer in time.`);
  }
  return new ProviderError('passing', `${origin} gave no readable reply; ${advice}.`);
}
