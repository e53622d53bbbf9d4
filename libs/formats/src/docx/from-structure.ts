import type { Structure } from '../format.js';
import { nodesOfType, openingOf } from '../text/opening.js';
import { makeArchive } from '../zip/index.js';
import { BlockWriter, type Place } from './from-blocks.js';
import { type Assembly, run, RunWriter, styled } from './from-phrasing.js';
import { targetOf } from './language.js';
import * as template from './template.js';

const { w } = template;
const SIDE_PARTS = ['styles', 'numbering', 'footnotes', 'settings'];

export function docxFromStructure(structure: Structure): Uint8Array {
  const { root, images, language } = structure;
  const target = language ? targetOf(language) : undefined;
  const rightToLeft = !!target?.rightToLeft;
  const assembly: Assembly = { images, rightToLeft, bookmarks: new Map(), media: new Map(), pictureCount: 0 };
  const writer = new BlockWriter(assembly, root);
  const definitions = new Map(
    nodesOfType(root, 'footnoteDefinition').map((note) => [note.identifier.toLowerCase(), note]),
  );
  const numbers = new Map<string, number>();
  const raised = styled('FootnoteReference');
  // Word calls each note once, and never from another note.
  const mention = (identifier: string) => inNotes.text(`${numbers.get(identifier) ?? identifier}`, raised);
  const inNotes: RunWriter = new RunWriter(assembly, [], mention);
  const sideLinks = SIDE_PARTS.map((name): template.Link => [name, `${name}.xml`]);
  const inBody = new RunWriter(assembly, sideLinks, (identifier) => {
    if (numbers.has(identifier) || !definitions.has(identifier)) return mention(identifier);
    numbers.set(identifier, numbers.size + 1);
    return run(raised, w('footnoteReference', { id: numbers.size }));
  });

  const top: Place = { writer: inBody, depth: 0, first: [] };
  const { cover, title, author } = openingOf(structure);
  const body = [
    cover && writer.paragraph(inBody.runs([{ type: 'image', url: cover }]), top),
    title && writer.paragraph(inBody.text(title), { ...top, style: 'Title' }),
    author && writer.paragraph(inBody.text(author), top),
    writer.blocks(root.children, top),
  ];
  for (const [identifier, { children }] of definitions)
    if (!numbers.has(identifier))
      body.push(
        writer.blocks(children, { ...top, first: [{ runs: mention(identifier) + inBody.text(' ') }] }),
      );
  const notes = [...numbers].map(([identifier, id]) => {
    const first = [{ runs: run(raised, w('footnoteRef')) + inNotes.text(' ') }];
    const place = { writer: inNotes, style: 'FootnoteText', depth: 0, first };
    return w(
      'footnote',
      { id },
      writer.blocks(definitions.get(identifier)?.children ?? [], place) || writer.paragraph('', place),
    );
  });

  const media = [...assembly.media.values()];
  const parts = {
    '[Content_Types].xml': template.contentTypesPart(
      SIDE_PARTS,
      new Map(media.map((each) => [each.extension, each.mediaType])),
    ),
    '_rels/.rels': template.relationshipsPart([
      ['officeDocument', 'word/document.xml'],
      ['core-properties', 'docProps/core.xml'],
    ]),
    'docProps/core.xml': template.corePart(structure),
    'word/document.xml': template.partOf(
      'document',
      w('body', {}, (body.join('') || w('p')) + template.PAGE),
    ),
    'word/_rels/document.xml.rels': template.relationshipsPart(inBody.links),
    'word/footnotes.xml': template.footnotesPart(notes),
    'word/_rels/footnotes.xml.rels': template.relationshipsPart(inNotes.links),
    'word/styles.xml': template.stylesPart(target),
    'word/numbering.xml': template.numberingPart(writer.lists),
    'word/settings.xml': template.settingsPart(),
  };
  return makeArchive([
    ...Object.entries(parts),
    ...media.map(({ path, bytes }) => [`word/${path}`, bytes] as const),
  ]);
}
