import { codeOf } from '#contracts';
import { ProviderError, withoutKey } from '../provider-error.js';

const NOBODY_THERE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SSL/;

/** A service's own words, as a parenthesis that is fit to show. */
export function quoted(said: string | undefined, secrets: readonly (string | undefined)[]): string {
  const masked = secrets.reduce<string>(withoutKey, said ?? '');
  const words = masked.replace(/\s+/g, ' ').trim().slice(0, 300).replace(/\.$/, '');
  return words && ` (${words})`;
}

/** An error on the way to a service or back. Only the origin is named, as an upload's path is a secret. */
export function connectionFailure(url: string, error: unknown): ProviderError {
  const { origin } = new URL(url);
  const code = codeOf(error) ?? codeOf((error as Error | undefined)?.cause) ?? '';
  if (NOBODY_THERE.test(code)) {
    return new ProviderError(
      'unreachable',
      `Could not reach ${origin} (${code}); check the address and the network.`,
    );
  }
  if (/TIME(?:D)?OUT/.test(code)) return new ProviderError('timeout', `${origin} did not answer in time.`);
  return new ProviderError('passing', `${origin} gave no readable reply.`);
}
