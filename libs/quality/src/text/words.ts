const WORD = /[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*/gu;

/** Runs of letters, with inner apostrophes. In an unspaced script a run is a whole phrase. */
export function wordsOf(text: string): string[] {
  return text.replaceAll('’', "'").match(WORD) ?? [];
}

/** Lower case and without accents, for comparing spellings. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower)
    ? lower
        .normalize('NFD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize()
    : lower;
}

export function isCapitalised(word: string): boolean {
  return word.charAt(0) !== word.charAt(0).toLowerCase();
}
