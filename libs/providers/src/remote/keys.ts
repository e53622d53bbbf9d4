import { BadInput, listSetting, type Settings } from '#contracts';
import { mayHoldKey, sameOrigin } from '../origins.js';

export function optional(settings: Settings, name: string | undefined): string | undefined {
  return (name && settings[name]?.trim()) || undefined;
}

export function checkKey(name: string, key: string): void {
  if (/[^\x21-\x7e]/.test(key)) {
    throw new BadInput(`${name} holds a space or another character that no key has; copy the key again.`);
  }
}

export function isWebUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** A URL that paths can be added to, and that holds no secret. Without a closing slash. */
export function plainUrl(name: string, text: string, example = 'https://example.org/path'): string {
  const url = isWebUrl(text) ? new URL(text) : undefined;
  if (!url || url.username || url.password || url.search || url.hash) {
    throw new BadInput(`${name} is not a plain http or https URL; give one such as ${example}.`);
  }
  return url.href.replace(/\/+$/, '');
}

export interface Access {
  /** The provider's own service, not another server that speaks its protocol. */
  official: boolean;
  /** Empty where none may be sent. */
  keys: string[];
  /** What to tell the user if the server turns the call away. */
  keyAdvice: string;
}

/** The keys in the setting `keyName` that may go to `url`. */
export function accessTo(url: string, providerUrl: string, keyName: string, settings: Settings): Access {
  const allowed = mayHoldKey(url, providerUrl, settings);
  const keys = allowed ? listSetting(settings, keyName) : [];
  for (const key of keys) checkKey(keyName, key);
  const keyAdvice = allowed
    ? `check ${keyName}`
    : `no key was sent, so set ${keyName} and add ${new URL(url).origin} to DRAGOMAN_TRUSTED_ORIGINS`;
  return { official: sameOrigin(url, providerUrl), keys, keyAdvice };
}
