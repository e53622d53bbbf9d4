import type { Image, PhrasingContent } from 'mdast';
import { isWebLink, unescapeUrl } from '../addresses.js';
import type { Structure } from '../format.js';
import { runContent } from './elements.js';
import { runsRightToLeft } from './language.js';
import { changeProperties, type Changes } from './properties.js';
import { BOLD, drawing, type Link, TEXT_WIDTH, w } from './template.js';
import { describeImage } from './to-phrasing.js';

/** What the parts of a new file share. */
export interface Assembly {
  images: Structure['images'];
  rightToLeft: boolean;
  /** Bookmark names, by the heading's slug. */
  bookmarks: Map<string, string>;
  /** By the image's key. */
  media: Map<string, { path: string; extension: string; mediaType: string; bytes: Uint8Array }>;
  pictureCount: number;
}

const LOOKS: Record<'strong' | 'emphasis' | 'delete', Changes> = {
  strong: { b: BOLD },
  emphasis: { i: w('i') + w('iCs') },
  delete: { strike: w('strike') },
};
const UNKNOWN_SIZE = { width: 480, height: 360 };

export const styled = (val: string): Changes => ({ rStyle: w('rStyle', { val }) });

export function run(look: Changes, content: string): string {
  const properties = changeProperties('rPr', look);
  return w('r', {}, (properties && w('rPr', {}, properties)) + content);
}

/** Writes the runs of one part, and keeps its relationships. */
export class RunWriter {
  constructor(
    private readonly assembly: Assembly,
    readonly links: Link[],
    /** The run that calls a note. */
    private readonly call: (identifier: string) => string,
    private readonly room = TEXT_WIDTH,
  ) {}

  /** The writer for one of so many columns. */
  inColumn(columns: number): RunWriter {
    return new RunWriter(this.assembly, this.links, this.call, (this.room / columns) * 0.9);
  }

  runs(nodes: readonly PhrasingContent[], look: Changes = {}): string {
    return nodes.map((node) => this.print(node, look)).join('');
  }

  text(text: string, look: Changes = {}): string {
    const rtl = this.assembly.rightToLeft && runsRightToLeft(text) ? w('rtl') : '';
    return text && run({ ...look, rtl }, runContent(w, text));
  }

  private print(node: PhrasingContent, look: Changes): string {
    switch (node.type) {
      case 'text':
        return this.text(node.value.replace(/\r?\n/g, ' '), look);
      case 'inlineCode':
        return this.text(node.value, { ...look, ...styled('VerbatimChar') });
      case 'break':
        return run(look, w('br'));
      case 'strong':
      case 'emphasis':
      case 'delete':
        return this.runs(node.children, { ...look, ...LOOKS[node.type] });
      case 'footnoteReference':
        return this.call(node.identifier.toLowerCase());
      case 'image':
        return this.picture(node) ?? this.text(node.alt ?? '', look);
      case 'link': {
        const anchor =
          node.url[0] === '#' ? this.assembly.bookmarks.get(unescapeUrl(node.url.slice(1))) : undefined;
        const id = isWebLink(node.url) ? this.relate('hyperlink', new URL(node.url).href) : undefined;
        if (!anchor && !id) return this.runs(node.children, look);
        const content = this.runs(node.children, { ...look, ...styled('Hyperlink') });
        return w('hyperlink', { 'r:id': id, anchor, tooltip: node.title ?? undefined }, content);
      }
      default:
        return 'children' in node ? this.runs(node.children, look) : '';
    }
  }

  private relate(...link: Link): string {
    return `rId${this.links.push(link)}`;
  }

  private picture({ url, alt }: Image): string | undefined {
    const { images, media } = this.assembly;
    const file = images.get(url);
    const extension = file && /^image\/(?:x-)?([a-z]+)(?:\+xml)?$/.exec(file.mediaType)?.[1];
    if (!file || !extension) return undefined;
    const { path } = media.get(url) ?? { path: `media/image${media.size + 1}.${extension}` };
    media.set(url, { ...file, path, extension });
    const described = describeImage(file.bytes);
    const size = described?.width && described.height ? described : UNKNOWN_SIZE;
    const id = ++this.assembly.pictureCount;
    return run(
      {},
      drawing({ ...size, id, relationship: this.relate('image', path), alt: alt ?? '' }, this.room),
    );
  }
}
