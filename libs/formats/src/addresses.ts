import { posix } from 'node:path';

/** A link to the outside world, of a kind that runs no script. */
export function isWebLink(href: string): boolean {
  return /^(?:https?|ftp|mailto|tel):/i.test(href) && URL.canParse(href);
}

/** Undoes the percent-encoding of an address, where it is sound. */
export function unescapeUrl(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

export function hasScheme(href: string): boolean {
  return /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(href);
}

/** The member and anchor that an address in the member `from` leads to. For look-up only. */
export function resolve(from: string, href: string): { path: string; anchor: string } {
  const [file = '', anchor = ''] = href.trim().split('#', 2);
  const wanted = unescapeUrl(file.split('?', 1)[0] ?? '');
  const path = wanted ? posix.resolve('/', posix.dirname(from), wanted).slice(1) : from;
  return { path, anchor: unescapeUrl(anchor) };
}
