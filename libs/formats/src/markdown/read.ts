import { knownTag, oneLine } from '#contracts';
import type { Reading, Source } from '../format.js';
import { splice } from '../splice.js';
import { seenIn } from '../text/phrase.js';
import { openTextFile } from '../text/text-file.js';
import { changedTexts, UnitList } from '../text/unit-list.js';
import { makeDocument } from '../units.js';
import { anchorsToKeep } from './anchors.js';
import { LANGUAGE_KEYS, valueOf } from './front-matter.js';
import { attributesOf } from './marks.js';
import { outlineOf } from './outline.js';
import { parseMarkdown } from './syntax.js';
import { visibleTextOf } from './tree.js';
import { languageEdits, passageEdits } from './write.js';

/** Parsing is most of the cost, and a file that has been read is validated next. */
const outlines = new WeakMap<Uint8Array, { text: string; outline: ReturnType<typeof outlineOf> }>();

export function openMarkdown(source: Source) {
  const file = openTextFile(source);
  const { text } = file;
  if (outlines.get(source.bytes)?.text !== text)
    outlines.set(source.bytes, { text, outline: outlineOf(parseMarkdown(source.name, text)) });
  return { ...file, ...outlines.get(source.bytes)! };
}

export function readMarkdown(source: Source): Reading {
  const { text, encoding, lineEnd, encode, outline } = openMarkdown(source);
  const list = new UnitList();
  for (const { reason, text } of outline.exclusions) list.exclude(reason, text);
  const slots = outline.passages.map((passage) => ({
    passage,
    unit: passage.phrase && list.add(passage.kind, passage.phrase, passage.level),
    attributes: attributesOf(passage.pieces).map(({ phrase }) => list.add('attribute', phrase)),
  }));
  const top = outline.passages.find(({ level }) => level);
  const document = makeDocument({
    format: 'md',
    encoding,
    title: valueOf(outline.fields, ['title']) ?? (top?.level === 1 ? oneLine(seenIn(top.pieces)) : undefined),
    author: valueOf(outline.fields, ['author']),
    language: knownTag(valueOf(outline.fields, LANGUAGE_KEYS) ?? ''),
    ...list.finish(),
  });

  return {
    document,
    visibleText: () => visibleTextOf(source.name, text),
    write(texts, options) {
      const changed = changedTexts(document.units, texts);
      const writing = { ...options, text, lineEnd };
      const anchors = anchorsToKeep(text, outline);
      const edits = slots.flatMap(({ passage, unit, attributes }) => {
        const translation = {
          text: unit === undefined ? undefined : changed[unit],
          attributes: attributes.map((index) => changed[index]),
          anchor: anchors.get(passage),
        };
        return passageEdits(passage, translation, writing);
      });
      return Promise.resolve(encode(splice(text, edits.concat(languageEdits(outline.fields, writing)))));
    },
  };
}
