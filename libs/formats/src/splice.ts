import { firstFrom } from './sorted.js';
import type { Span } from './xml/tree.js';

export interface Edit {
  from: number;
  to: number;
  text: string;
}

/** Replaces ranges of a text, which must not overlap, and leaves the rest alone. */
export function splice(text: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let at = 0;
  for (const edit of edits.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    if (edit.from < at) throw new Error(`Two edits overlap at offset ${edit.from}.`);
    pieces.push(text.slice(at, edit.from), edit.text);
    at = edit.to;
  }
  return pieces.join('') + text.slice(at);
}

/** A span of a text, with those of the edits that lie inside it. */
export function splicedSpan(text: string, { start, end }: Span, edits: readonly Edit[]): string {
  const inside = edits.filter(({ from, to }) => from >= start && to <= end);
  return splice(
    text.slice(start, end),
    inside.map((edit) => ({ ...edit, from: edit.from - start, to: edit.to - start })),
  );
}

/** Those of the sorted edits that start at or after `from`, and before `to`. */
export function editsStartingIn(sorted: readonly Edit[], from: number, to: number): Edit[] {
  const indexOf = (offset: number) => firstFrom(sorted, offset, (edit) => edit.from);
  return sorted.slice(indexOf(from), indexOf(to));
}
