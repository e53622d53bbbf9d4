import { type Edit, splice } from '../splice.js';
import type { Span } from '../xml/tree.js';

/** A span of a text, with those of the edits that lie inside it. */
export function splicedSpan(text: string, { start, end }: Span, edits: readonly Edit[]): string {
  const inside = edits.filter(({ from, to }) => from >= start && to <= end);
  return splice(
    text.slice(start, end),
    inside.map((edit) => ({ ...edit, from: edit.from - start, to: edit.to - start })),
  );
}
