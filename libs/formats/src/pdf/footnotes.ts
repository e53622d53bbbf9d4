import { groupBy } from '#contracts';
import type { Exclusion } from '#contracts';
import { isParagraph } from './headings.js';
import { dropStart } from './lines.js';
import type { Block, Line, Paragraph, Span } from './page.js';

const MARK = /^(?:\d{1,3}|[*∗†‡§]{1,3}|[a-z])$/;

function labelOf({ lines }: Paragraph, bodySize: number): string | undefined {
  const { spans, size, text } = lines[0] as Line;
  if (spans[0]?.script === 'raised')
    return spans.length > 1 && MARK.test(spans[0].text) ? spans[0].text : undefined;
  return size < 0.95 * bodySize ? /^(?:\d{1,3}(?=\.? ?[^\d.,])|[*†‡]+(?=.))/.exec(text)?.[0] : undefined;
}

function marksIn({ lines }: Paragraph): Span[] {
  return lines.flatMap(({ spans }) =>
    spans.filter((span, index) => {
      // After a variable or a unit, a raised number is a power. Against the next word, it is that word's label.
      const [base, next] = [spans[index - 1], spans[index + 1]];
      if (span.script !== 'raised' || !base || base.role === 'math') return false;
      return (
        !/(?:\b[ckm]?m|\b10)$/.test(base.text.slice(-4)) &&
        !(next && !next.spaced && /^\p{Lu}/u.test(next.text))
      );
    }),
  );
}

/** Pairs each note with the raised mark that calls it on the same page. A note without one stays a paragraph. */
export function linkFootnotes(blocks: readonly Block[], bodySize: number): Exclusion[] {
  const labels: Exclusion[] = [];
  for (const paragraphs of groupBy(blocks.filter(isParagraph), ({ page }) => page).values()) {
    const calls = paragraphs.flatMap((paragraph) => marksIn(paragraph).map((mark) => ({ paragraph, mark })));
    const callsByLabel = groupBy(calls, ({ mark }) => mark.text);
    for (const note of paragraphs) {
      const label = note.depth ? undefined : labelOf(note, bodySize);
      const call = callsByLabel
        .get(label ?? '')
        ?.find(({ paragraph, mark }) => paragraph !== note && !paragraph.note && !mark.note);
      const first = note.lines[0] as Line;
      if (!label || !call) continue;
      note.note = call.mark.note = String(labels.length / 2 + 1);
      dropStart(first, label.length + (/^\.? ?/.exec(first.text.slice(label.length))?.[0].length ?? 0));
      // Once where it is called, and once at its head.
      labels.push({ reason: 'footnote mark', text: label }, { reason: 'footnote mark', text: label });
    }
  }
  return labels;
}
