import { BadInput, type Settings } from '#contracts';

/** The address by which people reach the gateway through a proxy, with a final slash. */
export function publicUrl({ DRAGOMAN_PUBLIC_URL: given }: Settings): URL | undefined {
  if (!given) return undefined;
  if (/^https?:\/\//i.test(given) && URL.canParse(given)) return new URL(given.replace(/\/?$/, '/'));
  throw new BadInput('DRAGOMAN_PUBLIC_URL must be an address such as https://example.org/dragoman/.');
}

/** Some proxies strip a sub-path and some pass it on, so both are taken. */
export function withoutSubPath(url: string, base: URL | undefined): string {
  if (!base) return url;
  if (`${url}/` === base.pathname) return '/';
  return url.startsWith(base.pathname) ? url.slice(base.pathname.length - 1) : url;
}
