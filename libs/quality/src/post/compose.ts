import { BadInput, baseLanguage, oneLine, sectionMark, type Work } from '#contracts';
import type { List, Paragraph, PhrasingContent, RootContent } from 'mdast';
import { unescape } from 'node:querystring';
import { stringify } from 'yaml';
import { fold } from '../text/words.js';
import { NUMBERED, webAddress, type Citation, type Dossier } from './citations.js';
import { inertMarkdown, link, text } from './inert.js';
import { parseMarkdown, walk } from './markdown.js';

interface PostParts {
  work: Work;
  dossier: Dossier;
  /** Markdown. */
  body: string;
  /** Plain text: paragraphs, or one string with a blank line between them. */
  excerpt: string | readonly string[];
  language: string;
  /** Set for a part of the work, whose post must not take the place of another's. */
  section?: string | undefined;
  /** The day of the post, as YYYY-MM-DD or a time. */
  date: string | Date;
  /** By release target, or by any other name for a file to download. */
  links: Readonly<Record<string, string | undefined>>;
}

const LONGEST_SLUG = 50;
const SERVICES = new Map([
  ['youtube', 'YouTube'],
  ['archive', 'Archive.org'],
]);

/** A post in any other language has rules in place of these headings. */
const HEADINGS: Record<string, [excerpt: string, links: string, sources: string]> = {
  en: ['From the translation', 'Read and listen', 'Sources'],
  es: ['De la traducción', 'Leer y escuchar', 'Fuentes'],
  fr: ['Extrait de la traduction', 'Lire et écouter', 'Sources'],
  de: ['Aus der Übersetzung', 'Lesen und hören', 'Quellen'],
  it: ['Dalla traduzione', 'Leggere e ascoltare', 'Fonti'],
  pt: ['Da tradução', 'Ler e ouvir', 'Fontes'],
};

const printable = (value = '') => oneLine(value.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, ' '));
const paragraph = (children: PhrasingContent[]): Paragraph => ({ type: 'paragraph', children });

function list(items: PhrasingContent[][], ordered: boolean): List[] {
  const children = items.map((item) => ({ type: 'listItem' as const, children: [paragraph(item)] }));
  return items.length > 0 ? [{ type: 'list', ordered, spread: false, children }] : [];
}

function dayOf(date: string | Date): string {
  const day = (typeof date === 'string' ? date : (date.toJSON() ?? '')).slice(0, 10);
  if (new Date(day).toJSON()?.slice(0, 10) !== day)
    throw new BadInput('The date of the post is not a day; give it as YYYY-MM-DD.');
  return day;
}

function slugOf({ title, author }: Work, language: string, section: string | undefined): string {
  const words = (value: string) => fold(value).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const start = [...words(`${title} ${author}`).join('-')].slice(0, LONGEST_SLUG).join('');
  return words(`${start} ${section ? sectionMark(section) : ''} ${language.slice(0, 12)}`).join('-');
}

/** Some themes print these fields unescaped, and others escape them, so they hold nothing that needs it. */
function frontMatter(fields: Record<string, string | undefined>): string {
  const plain = (value: string) =>
    value
      .replaceAll('<', '‹')
      .replaceAll('>', '›')
      .replace(/(?<=^|[\s(])"/g, '“')
      .replaceAll('"', '”')
      .replaceAll("'", '’');
  const entries = Object.entries(fields)
    .map(([name, value]) => [name, plain(printable(value))] as const)
    .filter(([, value]) => value);
  const options = { defaultKeyType: 'PLAIN', defaultStringType: 'QUOTE_DOUBLE', lineWidth: 0 } as const;
  return `---\n${stringify(Object.fromEntries(entries), options)}---\n`;
}

function byline({ title, originalTitle, author, date, source }: Work): Paragraph {
  const parts: PhrasingContent[] = [
    text(`${printable(author)}, `),
    { type: 'emphasis', children: [text(printable(originalTitle) || printable(title))] },
  ];
  if (printable(date)) parts.push(text(` (${printable(date)})`));
  if (printable(source)) parts.push(text(' · '), ...link(printable(source), [text(printable(source))]));
  return paragraph(parts);
}

function withNumbersLinked(value: string, citations: readonly Citation[]): PhrasingContent[] {
  return value.split(NUMBERED).flatMap((piece, i) => {
    if (i % 2 === 0) return piece ? text(piece) : [];
    return piece
      .split(',')
      .map(Number)
      .flatMap((n) => link(citations[n - 1]?.url ?? '', [text(`[${n}]`)]));
  });
}

/** The page's own title is the only first-level heading. */
function bodyOf(markdown: string, citations: readonly Citation[]): RootContent[] {
  const root = parseMarkdown(markdown);
  const [first] = root.children;
  if (first?.type === 'heading' && first.depth === 1) root.children.shift();
  for (const node of [...walk(root, ({ type }) => type !== 'link')]) {
    if (node.type === 'heading' && node.depth === 1) node.depth = 2;
    if ('children' in node) {
      node.children = node.children.flatMap((child): RootContent[] =>
        child.type === 'text' ? withNumbersLinked(child.value, citations) : [child],
      );
    }
  }
  return root.children;
}

function linksOf(links: PostParts['links']): PhrasingContent[][] {
  // The git target is the post itself.
  const others = Object.entries(links).filter(
    ([name, address]) => name !== 'git' && webAddress(address ?? ''),
  );
  return [...new Map(others.map(([name, address]) => [address!, name]))].map(([address, name]) => {
    const { pathname, host } = webAddress(address)!;
    return link(address, [text(SERVICES.get(name) ?? (unescape(pathname.split('/').at(-1)!) || host))]);
  });
}

/** A Jekyll post. Its name does not depend on `body` or `links`, so its address is known before they are. */
export function composePost({ work, dossier, body, excerpt, language, section, date, links }: PostParts): {
  name: string;
  text: string;
} {
  if (!printable(work.title) || !printable(work.author))
    throw new BadInput('A post needs the title and the author of its work; give both.');
  const [day, slug] = [dayOf(date), slugOf(work, language, section)];
  const opening = (typeof excerpt === 'string' ? excerpt.split(/\n[ \t\r]*\n/) : excerpt)
    .map(printable)
    .filter(Boolean);
  const sources = dossier.citations.map(({ url, title }) => link(url, [text(printable(title) || url)]));
  const sections: RootContent[][] = [
    opening.length > 0
      ? [{ type: 'blockquote', children: opening.map((each) => paragraph([text(each)])) }]
      : [],
    list(linksOf(links), false),
    list(sources, true),
  ];
  const headings = HEADINGS[baseLanguage(language)];
  const closing = sections.flatMap((section, i): RootContent[] => {
    const start: RootContent = headings
      ? { type: 'heading', depth: 2, children: [text(headings[i]!)] }
      : { type: 'thematicBreak' };
    return section.length > 0 ? [start, ...section] : [];
  });
  const head = frontMatter({
    layout: 'post',
    title: work.title,
    original_title: work.originalTitle,
    author: work.author,
    date: day,
    lang: language,
    // Stated, so that the site's own pattern cannot move the address that the other targets link to.
    permalink: `/${day.replaceAll('-', '/')}/${slug}.html`,
  });
  const content = inertMarkdown({
    type: 'root',
    children: [byline(work), ...bodyOf(body, dossier.citations), ...closing],
  });
  return { name: `${day}-${slug}.md`, text: `${head}\n${content}` };
}
