import { BadInput } from '#contracts';
import type { Release, TargetId } from './port.js';
import { isWebUrl } from '../remote/keys.js';

/** How much of a service's limit a text uses. */
export type Measure = (text: string) => number;

export const bytes: Measure = (text) => Buffer.byteLength(text);
export const characters: Measure = (text) => text.length;

function plainLines(text: string): string {
  return text
    .toWellFormed()
    .normalize()
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line) => line.replace(/[\p{Cc} \ufffe\uffff]+/gu, ' ').trim())
    .join('\n')
    .trim();
}

function plainLine(text: string): string {
  return plainLines(text).replace(/\n+/g, ' ');
}

/** The longest start of a text that fits, in whole graphemes. */
export function cut(text: string, limit: number, measure: Measure): string {
  let used = 0;
  for (const { segment, index } of new Intl.Segmenter().segment(text.slice(0, limit + 2))) {
    used += measure(segment);
    if (used > limit) return text.slice(0, index);
  }
  return text;
}

/** Ends at a word, unless that would lose much. */
export function shorten(text: string, limit: number, measure: Measure): string {
  if (measure(text) <= limit) return text;
  const start = cut(text, Math.max(0, limit - measure('…')), measure);
  const space = Math.max(start.lastIndexOf(' '), start.lastIndexOf('\n'));
  return start && `${(space > start.length * 0.7 ? start.slice(0, space) : start).trimEnd()}…`;
}

export function titleAndAuthor(release: Release): { title: string; author: string } {
  const [title, author] = [plainLine(release.title), plainLine(release.author)];
  if (!title || !author) throw new BadInput(`The release has no ${title ? 'author' : 'title'}; give one.`);
  return { title, author };
}

export interface DescriptionLimit {
  target: TargetId;
  service: string;
  limit: number;
  measure: Measure;
}

/** The description, then the work, the attribution and the other targets' links. Only the first is ever cut. */
export function fittedDescription(
  release: Release,
  { target, service, limit, measure }: DescriptionLimit,
): string {
  const { title, author } = titleAndAuthor(release);
  const original = plainLine(release.originalTitle ?? '');
  const work = [
    original && original !== title ? `${title} (${original})` : title,
    author,
    plainLine(release.date ?? ''),
  ];
  const links = Object.entries(release.links).filter(([id, url]) => id !== target && isWebUrl(url));
  const credits = [
    work.filter(Boolean).join(', '),
    plainLines(release.attribution),
    links
      .map(([, url]) => new URL(url).href)
      .toSorted()
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
  if (measure(credits) > limit) {
    throw new BadInput(
      `The title, attribution and links alone are too long for a description on ${service}; shorten the attribution.`,
    );
  }
  const description = shorten(plainLines(release.description), limit - measure(`\n\n${credits}`), measure);
  return description ? `${description}\n\n${credits}` : credits;
}
