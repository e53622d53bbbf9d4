import { isRightToLeft } from '#contracts';
import type { Reading, Source } from '../format.js';
import { makeDocument } from '../units.js';
import { type Block, layoutOf, type Paragraph } from './layout.js';
import { blockOf, type Line, printLines } from './lines.js';
import { type Phrase, phraseOf, seenIn, spaceAddresses, withAddresses } from './phrase.js';
import { openTextFile } from './text-file.js';
import { type Page, typeset } from './typeset.js';
import { changedTexts, UnitList } from './unit-list.js';

const BOILERPLATE = 'Project Gutenberg boilerplate';

type Translate = (paragraph: Paragraph) => Line[] | undefined;

function ended(lines: Line[], { lineEnd }: Page): Line[] {
  return lines.map((line) => (/[\r\n]/.test(line.tail) ? line : { ...line, tail: line.tail + lineEnd }));
}

function printBlock({ lines, paragraphs }: Block, translate: Translate, page: Page, bilingual?: boolean) {
  const translations = paragraphs.map(translate);
  if (!translations.some(Boolean)) return printLines(lines);
  if (bilingual && paragraphs.length === 1)
    return printLines(ended(lines, page)) + page.lineEnd + printLines(blockOf([translations[0] ?? []]));
  const written = paragraphs.flatMap((paragraph, at) => {
    const translation = translations[at];
    if (!translation) return [paragraph.lines];
    return bilingual ? [ended(paragraph.lines, page), translation] : [translation];
  });
  return printLines(blockOf(written));
}

export function readText(source: Source): Reading {
  const { text, encoding, lineEnd, encode } = openTextFile(source);
  const { blocks, margin, about } = layoutOf(text);
  const list = new UnitList();
  const slots = new Map<Paragraph, { unit: number; phrase: Phrase<object> }>();
  for (const block of blocks) {
    if (block.role === 'boilerplate') list.exclude(BOILERPLATE, printLines(block.lines));
    for (const paragraph of block.paragraphs) {
      const { kind } = paragraph;
      const phrase = phraseOf(withAddresses(paragraph.text, () => ({})));
      if (!phrase || kind === 'wordless') list.exclude('no words', paragraph.text);
      else slots.set(paragraph, { phrase, unit: list.add(kind, phrase, kind === 'heading' ? 1 : 0) });
    }
  }
  const document = makeDocument({ format: 'txt', encoding, ...about, ...list.finish() });

  return {
    document,
    visibleText: () => text,
    write(texts, { language, bilingual } = {}) {
      const changed = changedTexts(document.units, texts);
      const page = { margin, lineEnd, rightToLeft: !!language && isRightToLeft(language) };
      const translate: Translate = (paragraph) => {
        const slot = slots.get(paragraph);
        const translation = slot && changed[slot.unit];
        if (!slot || translation === undefined) return undefined;
        return typeset(seenIn(spaceAddresses(slot.phrase.fill(translation), () => true)), paragraph, page);
      };
      const written = blocks.map((block) => printBlock(block, translate, page, bilingual));
      return Promise.resolve(encode(written.join('')));
    },
  };
}
