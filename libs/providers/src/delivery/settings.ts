import { BadInput, type Settings } from '#contracts';
import { mayHoldKey } from '../origins.js';

export function optional(settings: Settings, name: string): string | undefined {
  return settings[name]?.trim() || undefined;
}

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

export function checkKey(name: string, key: string): void {
  if (/[^\x21-\x7e]/.test(key)) {
    throw new BadInput(`${name} holds a space or another character that no key has; copy the key again.`);
  }
}

export function isWebUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** Without a closing slash. */
export function webUrl(settings: Settings, name: string): string | undefined {
  const text = optional(settings, name);
  if (!text) return undefined;
  const url = isWebUrl(text) ? new URL(text) : undefined;
  if (!url || url.username || url.password || url.search || url.hash) {
    throw new BadInput(`${name} is not a plain URL; give one such as https://example.org/path.`);
  }
  return url.href.replace(/\/$/, '');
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
