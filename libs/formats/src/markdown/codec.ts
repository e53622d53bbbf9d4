import type { Finding } from '#contracts';
import type { Codec, Source } from '../format.js';
import { asWritten, checkEncoding, checkKept, promising } from '../text/text-file.js';
import { anchorsOf, linkedAnchors } from './anchors.js';
import { openMarkdown, readMarkdown } from './read.js';

function survey(source: Source) {
  const { text, outline } = openMarkdown(source);
  return {
    code: outline.exclusions.filter(({ reason }) => reason === 'code').map((each) => each.text),
    destinations: outline.destinations,
    anchors: anchorsOf(text, outline),
    linked: new Set(linkedAnchors(text, outline)),
  };
}

function validate(written: Source, original: Source): Finding[] {
  const [before, after] = [survey(original), survey(asWritten(written))];
  const targets = before.anchors.filter((anchor) => before.linked.has(anchor));
  return [
    ...checkEncoding(written),
    ...checkKept('code-changed', 'a block of code', before.code, after.code),
    ...checkKept('link-lost', 'a link', before.destinations, after.destinations),
    ...checkKept('anchor-lost', 'the anchor of a link', targets, after.anchors),
  ];
}

export const markdownCodec: Codec = {
  read: promising(readMarkdown),
  validate: promising(validate),
  toStructure: async (source) => (await import('./to-structure.js')).markdownToStructure(source),
  fromStructure: async (structure) => (await import('./from-structure.js')).markdownFromStructure(structure),
};
