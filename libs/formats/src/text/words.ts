/** Invisible. It marks a translation that has no words as a unit all the same, and keeps syntax from a line's start. */
export const WORD_JOINER = '\u2060';

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3001-\u303f\u30fc\uff01-\uff60`;
const UNSPACED_SCRIPT = new RegExp(`[${UNSPACED}]`, 'u');

export const WEB_ADDRESS = new RegExp(
  String.raw`\b(?:https?://|www\.)[^\s\p{Cf}<>"“”«»—${UNSPACED}]{0,2000}[^\s\p{Cf}<>"'“”‘’«»—.,;:!?)\]}*_~${UNSPACED}]`,
  'giu',
);

/** Whether this text makes a unit. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}\u2060]/u.test(text.replace(WEB_ADDRESS, ''));
}

/** Whether this text makes a unit however its addresses come to be read. */
export function surelyHasWords(text: string): boolean {
  return hasWords(text.replace(/(?:https?:\/\/|www\.)\S*/gi, ''));
}

export function isUnspaced(text: string): boolean {
  return UNSPACED_SCRIPT.test(text);
}

/** What stands for the line end between two lines of one paragraph. */
export function gapBetween(line: string, next: string): string {
  return isUnspaced(line.slice(-1)) && isUnspaced(next.charAt(0)) ? '' : ' ';
}

/** Viewers take a paragraph's direction from its first letter, which may be that of a foreign name. */
export function startRightToLeft(text: string): string {
  return /^\P{L}*[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(text) ? `\u200f${text}` : text;
}
