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
