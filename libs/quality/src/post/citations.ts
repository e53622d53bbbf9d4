import type { Dossier as StoredDossier } from '#contracts';
import type { Root } from 'mdast';
import { unescape } from 'node:querystring';
import { linksIn } from '../text/literals.js';
import { parseMarkdown, proseOf, walk } from './markdown.js';

export type Dossier = Pick<StoredDossier, 'text' | 'citations'>;
export type Citation = Dossier['citations'][number];

/** `[2]` or `[1, 3]`: search-backed models cite by place in their list of sources. */
export const NUMBERED = /\[(\d{1,2}(?:, ?\d{1,2}){0,9})\]/g;

export function webAddress(text: string): URL | undefined {
  const whole = text.trim().replace(/^www\./i, 'https://$&');
  return /^https?:\/\//i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

/** The same for all the usual spellings of one page's address. */
export function pageOf(address: string): string {
  const url = webAddress(address);
  if (!url) return address;
  const query = [...url.searchParams]
    .filter(([name]) => !name.startsWith('utm_'))
    .map((pair) => pair.join('='));
  return `${url.host.replace(/^www\./, '')}${unescape(url.pathname).replace(/\/$/, '')}?${query.toSorted().join('&')}`;
}

/** Every web address, whether linked, shown as a picture or only written. */
export function addressesIn(root: Root): Citation[] {
  const found = [...walk(root)].flatMap((node): Citation[] => {
    if (node.type === 'link') return [{ url: node.url, title: proseOf(node) || (node.title ?? '') }];
    if (node.type === 'image') return [{ url: node.url, title: node.alt ?? '' }];
    if (node.type !== 'html' && node.type !== 'code' && node.type !== 'inlineCode') return [];
    return linksIn(node.value).map((url) => ({ url, title: '' }));
  });
  return found.filter(({ url }) => webAddress(url));
}

/** The pages that a dossier cites, each once, in order. A bare address takes its host for a title. */
export function citationsIn(markdown: string): Citation[] {
  const root = parseMarkdown(markdown);
  const nodes = [...walk(root)];
  const pictures = new Set(nodes.flatMap((node) => (node.type === 'image' ? node.url : [])));
  const listed = nodes.flatMap((node) =>
    node.type === 'definition' && webAddress(node.url) ? { url: node.url, title: node.title ?? '' } : [],
  );
  const pages = new Map<string, Citation>();
  for (const { url, title } of [...addressesIn(root), ...listed].filter((each) => !pictures.has(each.url))) {
    const known = pages.get(pageOf(url));
    if (!known?.title)
      pages.set(pageOf(url), { url: known?.url ?? url, title: /\p{L}/u.test(title) ? title : '' });
  }
  return [...pages.values()].map(({ url, title }) => ({ url, title: title || webAddress(url)!.host }));
}
