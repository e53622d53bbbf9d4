import { listSetting, type Settings } from '#contracts';

export function isLoopback(hostname: string): boolean {
  return (
    hostname === 'localhost' || hostname === '[::1]' || hostname === '::1' || /^127(\.\d+){3}$/.test(hostname)
  );
}

export function sameOrigin(a: string, b: string): boolean {
  return URL.canParse(a) && URL.canParse(b) && new URL(a).origin === new URL(b).origin;
}

export function isTrusted(url: string, settings: Settings): boolean {
  return listSetting(settings, 'DRAGOMAN_TRUSTED_ORIGINS').some((origin) => sameOrigin(origin, url));
}

/** A key goes only to its own provider's origin, or to one that the user has listed as trusted. */
export function mayHoldKey(url: string, providerUrl: string, settings: Settings): boolean {
  return sameOrigin(url, providerUrl) || isTrusted(url, settings);
}
