import { estimateTokens, plainText, type Document } from '#contracts';

/** In scripts without spaces a character stands for a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** A document as `inspect` shows it: without markup, and counted. */
export function outlineOf({
  format,
  language,
  title,
  encoding,
  sections,
  exclusions,
  mends,
  notices,
  ...document
}: Document) {
  const chapters = sections.map(({ title }, i) => ({ number: i + 1, title, units: 0, words: 0 }));
  let [words, tokens] = [0, 0];
  const units = document.units.map(({ id, kind, text: marked, shown, start, end, section }) => {
    const text = plainText(marked, shown);
    const count = text.match(WORD)?.length ?? 0;
    words += count;
    tokens += estimateTokens(text);
    const chapter = chapters[section ?? -1];
    if (chapter) Object.assign(chapter, { units: chapter.units + 1, words: chapter.words + count });
    return { id, kind, text, start, end };
  });
  return {
    format,
    language: language ?? null,
    title,
    encoding,
    words,
    tokens,
    chapters,
    exclusions,
    mends,
    notices,
    units,
  };
}

export type Outline = ReturnType<typeof outlineOf>;
