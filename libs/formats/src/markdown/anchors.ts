import GithubSlugger from 'github-slugger';
import { unescapeUrl } from '../addresses.js';
import { seenIn } from '../text/phrase.js';
import type { Outline, Passage } from './outline.js';

/** The anchor that GitHub and most site generators give each heading. */
function slugsOf({ passages }: Outline): Map<Passage, string> {
  const slugger = new GithubSlugger();
  const headings = passages.filter(({ setting }) => setting === 'heading');
  return new Map(headings.map((heading) => [heading, slugger.slug(seenIn(heading.pieces).trim())]));
}

export function linkedAnchors(text: string, { destinations }: Outline): string[] {
  const hrefs = Array.from(text.matchAll(/\bhref=["'](#[^"'\s]+)/g), ([, href = '']) => href);
  return [...destinations, ...hrefs].flatMap((url) =>
    url[0] === '#' ? [unescapeUrl(url.slice(1)).toLowerCase()] : [],
  );
}

export function anchorsOf(text: string, outline: Outline): string[] {
  const ids = Array.from(text.matchAll(/(?:\b(?:id|name)=["']|\{:? ?#)([^"'\s}]+)/g), ([, id = '']) => id);
  return [...slugsOf(outline).values(), ...ids.map((id) => id.toLowerCase())];
}

/**
 * The anchors to write out when their headings change: those that the file links to, or all of them
 * in a file that links to other Markdown files, since those may well link back.
 */
export function anchorsToKeep(text: string, outline: Outline): Map<Passage, string> {
  const linked = new Set(linkedAnchors(text, outline));
  const oneOfASet = outline.destinations.some((url) => /^[^:]*\.(?:md|markdown)(?:#|$)/i.test(url));
  const needed = ([heading, slug]: [Passage, string]) =>
    slug && (oneOfASet || linked.has(slug)) && !/\{:? ?#/.test(text.slice(heading.start, heading.end));
  return new Map([...slugsOf(outline)].filter(needed));
}
