import { BadInput, type Settings } from '#contracts';
import { mayHoldKey } from '../origins.js';
import { optional, plainUrl } from '../remote/keys.js';

/** The values of the names, in order. */
export function required<const Names extends readonly string[]>(
  settings: Settings,
  purpose: string,
  names: Names,
) {
  const missing = names.filter((name) => !optional(settings, name));
  if (missing.length > 0) throw new BadInput(`${purpose} is not set up; set ${missing.join(' and ')}.`);
  return names.map((name) => optional(settings, name)) as { [At in keyof Names]: string };
}

/** Without a closing slash. */
export function webUrl(settings: Settings, name: string): string | undefined {
  const text = optional(settings, name);
  return text && plainUrl(name, text);
}

export function untrusted(name: string, url: string): BadInput {
  return new BadInput(
    `${name} leads to ${new URL(url).origin}, which may not be sent credentials; add it to DRAGOMAN_TRUSTED_ORIGINS if you trust it.`,
  );
}

/** An address that credentials go to: the provider's own, or a trusted one in its place. */
export function serviceUrl(settings: Settings, name: string, official: string): string {
  const url = webUrl(settings, name) ?? official;
  if (!mayHoldKey(url, official, settings)) throw untrusted(name, url);
  return url;
}
