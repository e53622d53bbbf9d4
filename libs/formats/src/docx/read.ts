import { plainText } from '#contracts';
import type { Reading, Source } from '../format.js';
import { type Edit, splice } from '../splice.js';
import { changedTexts, UnitList } from '../text/unit-list.js';
import { makeDocument } from '../units.js';
import { descendants, encodeXml } from '../xml/index.js';
import { labelEdits } from './drawing-text.js';
import { drawingsOf, enlistDrawings } from './drawings.js';
import { isOn } from './elements.js';
import { declaredLanguage, defaultsEdits, targetOf } from './language.js';
import { coreProperty, openPackage, type Part } from './package.js';
import { ParagraphReader } from './paragraph.js';
import { enlist, passagesOf } from './passages.js';
import { visibleTextOf } from './visible-text.js';
import { StoryWriter } from './write.js';

const IMPORTED = 'Part of this file is imported content that is not translated; save it in Word first.';

export function readDocx(source: Source): Reading {
  const word = openPackage(source);
  const reader = new ParagraphReader(word);
  const list = new UnitList();
  const stories = word.stories.map((part) => {
    const kind = part === word.main ? 'paragraph' : part.type.endsWith('s') ? 'note' : 'caption';
    const passages = passagesOf(reader, part.root, kind);
    const before = list.units.length;
    enlist(passages, list);
    // Page headers and footers.
    if (kind === 'caption') for (const unit of list.units.slice(before)) unit.furniture = true;
    if (part === word.main) list.endBody();
    return { part, passages };
  });
  const drawings = drawingsOf(word);
  const { labels, notices } = enlistDrawings(drawings, list);
  if (word.stories.some(({ root }) => descendants(root, 'altChunk').length > 0)) notices.push(IMPORTED);
  const title = stories[0]?.passages.find(
    ({ kind, level, phrase }) => kind === 'heading' && !level && phrase,
  )?.phrase;
  const document = makeDocument({
    format: 'docx',
    title: coreProperty(word, 'title') ?? (title && plainText(title.text, title.shown)),
    author: coreProperty(word, 'creator'),
    language: declaredLanguage(word),
    notices,
    ...list.finish(),
  });

  return {
    document,
    visibleText: () => [...stories, ...drawings].map(({ part }) => visibleTextOf(part.root)).join('\n'),
    write(texts, { language, bilingual = false } = {}) {
      const writing = {
        texts: changedTexts(document.units, texts),
        styles: reader.styles,
        inheritsDirection: !!word.styles && descendants(word.styles.root, 'bidi').some(isOn),
        target: language ? targetOf(language) : undefined,
        bilingual,
      };
      const drawn = new Map<Part, Edit[]>(labels.map(({ part }) => [part, []]));
      for (const label of labels) drawn.get(label.part)?.push(...labelEdits(label, writing));
      const changes = stories
        .map(({ part, passages }): [Part, Edit[]] => [
          part,
          new StoryWriter(part, writing).editsIn(part.root, passages),
        ])
        .concat([...drawn], writing.target && !bilingual ? defaultsEdits(word, writing.target) : [])
        .filter(([, edits]) => edits.length > 0)
        .map(([{ path, text }, edits]) => [path, encodeXml(splice(text, edits))] as const);
      return Promise.resolve(changes.length > 0 ? word.archive.rewrite(changes) : source.bytes);
    },
  };
}
