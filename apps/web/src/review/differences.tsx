import { parseInline, printInline } from '#contracts/inline';
import { diffArrays } from 'diff';
import { useMemo } from 'react';
import { Inline } from '../ui/passage.js';

/** Past this the texts have little in common, and marks would only cost time. */
const MOST_CHANGES = 400;

/** Words, found the language's own way, and whole placeholders. */
function piecesOf(text: string, language: string): string[] {
  const segmenter = new Intl.Segmenter(language, { granularity: 'word' });
  return parseInline(text).flatMap((part) =>
    part.type === 'text'
      ? Array.from(segmenter.segment(part.text), ({ segment }) => segment)
      : printInline([part]),
  );
}

/** `text`, with what is not in `other` marked. */
export function Differences({
  text,
  other,
  language,
}: {
  text: string;
  other: string | undefined;
  language: string;
}) {
  const changes = useMemo(
    () =>
      other
        ? diffArrays(piecesOf(other, language), piecesOf(text, language), { maxEditLength: MOST_CHANGES })
        : undefined,
    [text, other, language],
  );
  return (
    <span className="passage" dir="auto" lang={language}>
      {changes ? (
        changes
          .filter(({ removed }) => !removed)
          .map(({ added, value }, index) => {
            const words = value.join('');
            const Run = added && words.trim() ? 'mark' : 'span';
            return (
              <Run key={index}>
                <Inline text={words} />
              </Run>
            );
          })
      ) : (
        <Inline text={text} />
      )}
    </span>
  );
}
