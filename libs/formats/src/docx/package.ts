import { BadInput } from '#contracts';
import { resolve } from '../addresses.js';
import type { Source } from '../format.js';
import {
  childElements,
  decodeXml,
  descendants,
  parseXml,
  textOf,
  valueOf,
  type XmlElement,
} from '../xml/index.js';
import { type Archive, openArchive } from '../zip/index.js';
import { isWord } from './elements.js';

export interface Relationship {
  /** The last segment of the type's URI, which is the same in strict and transitional files. */
  type: string;
  /** A member's name, or an address if `external`. */
  target: string;
  external: boolean;
}

export interface Part {
  path: string;
  /** That of the relationship that leads to it. */
  type: string;
  text: string;
  root: XmlElement;
  relationships: Map<string, Relationship>;
}

export interface Package {
  archive: Archive;
  main: Part;
  /** The parts that hold paragraphs, the main one first. */
  stories: Part[];
  styles: Part | undefined;
  numbering: Part | undefined;
  core: Part | undefined;
  /** The parts that this one names, of these types. */
  related: (from: Part, ...types: string[]) => Part[];
}

const STORIES = ['footnotes', 'endnotes', 'comments', 'header', 'footer'];

export function openPackage(source: Source): Package {
  const archive = openArchive(source);
  // Part names ignore letter case.
  const names = new Map(archive.names.map((name) => [name.toLowerCase(), name]));

  function parse(path: string): Pick<Part, 'text' | 'root'> {
    const name = `${path} in ${source.name}`;
    const text = decodeXml(name, archive.read(path));
    return { text, root: parseXml(text, name) };
  }

  function relationshipsOf(path: string): Map<string, Relationship> {
    const list = names.get(path.replace(/[^/]*$/, '_rels/$&.rels').toLowerCase());
    const entries = (list ? childElements(parse(list).root, 'Relationship') : []).map((element) => {
      const address = valueOf(element, 'Target') ?? '';
      const external = valueOf(element, 'TargetMode') === 'External' || address.startsWith('#');
      const member = resolve(path, address.replaceAll('\\', '/')).path;
      const target = external ? address : (names.get(member.toLowerCase()) ?? member);
      const type = valueOf(element, 'Type')?.split('/').at(-1) ?? '';
      return [valueOf(element, 'Id') ?? '', { type, target, external }] as const;
    });
    return new Map(entries);
  }

  function related({ relationships }: Pick<Part, 'relationships'>, ...types: string[]): Part[] {
    return types.flatMap((type) => {
      const links = [...relationships.values()].filter((each) => each.type === type && !each.external);
      // Word opens a file that lacks a part, unless that part holds text.
      const needed = (path: string) =>
        archive.has(path) || type === 'officeDocument' || STORIES.includes(type);
      const paths = [...new Set(links.map(({ target }) => target))].filter(needed).sort();
      return paths.map((path) => ({ path, type, ...parse(path), relationships: relationshipsOf(path) }));
    });
  }

  const top = { relationships: relationshipsOf('') };
  const [main] = related(top, 'officeDocument');
  if (!main || !isWord(main.root, 'document'))
    throw new BadInput(`${source.name} holds no Word document; open it and save it as .docx.`);
  return {
    archive,
    main,
    stories: [main, ...related(main, ...STORIES)],
    styles: related(main, 'styles')[0],
    numbering: related(main, 'numbering')[0],
    core: related(top, 'core-properties')[0],
    related,
  };
}

export function coreProperty({ core }: Package, name: string): string | undefined {
  const [element] = core ? descendants(core.root, name) : [];
  return (element && textOf(element).trim()) || undefined;
}
