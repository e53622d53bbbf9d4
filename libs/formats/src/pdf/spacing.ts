import { UNSPACED } from './characters.js';
import { median, share } from './sequences.js';

/** The argument of a text operator: glyphs, and moves to the left in thousandths of an em. */
export type Glyphs = readonly ({ unicode: string } | number | null)[];

/** In thousandths of an em: less than any space between words, more than any kerning. */
const WORD_SPACE = 190;
const LETTER_SPACED = /^(?:\S{1,2} ){2,}\S{1,2}$/;
const SPLIT_NUMBER = /\d [\d.,]|\d[.,] \d/;

/**
 * pdf.js reports a space wherever glyphs stand a tenth of an em apart, which splits loosely set numbers and
 * letter-spaced titles. The glyphs as drawn tell which spaces are real.
 */
export class Spacing {
  private drawn = '';
  /** The gap before each character of `drawn`: Infinity for a space, NaN where it is not known. */
  private readonly gaps: number[] = [];
  /** Whether words are parted by space glyphs, and not by moves alone. */
  private readonly drawsSpaces: boolean;
  private cursor = 0;

  constructor(shown: readonly Glyphs[]) {
    let gap = NaN;
    for (const glyphs of shown) {
      if (gap !== Infinity) gap = NaN;
      for (const glyph of glyphs) {
        if (typeof glyph === 'number') gap -= glyph;
        else if (!glyph?.unicode.trim()) gap = Infinity;
        else {
          this.drawn += glyph.unicode;
          for (let unit = 0; unit < glyph.unicode.length; unit++) this.gaps.push(unit === 0 ? gap : 0);
          gap = 0;
        }
      }
    }
    this.drawsSpaces = share(this.gaps, (each) => each === Infinity) > 0.05;
  }

  /** Call it for each piece of text, in the order in which they were drawn. */
  mend(text: string): string {
    const squeezed = text.replaceAll(' ', '');
    const offset = this.drawn.slice(this.cursor, this.cursor + squeezed.length + 2000).indexOf(squeezed);
    if (offset < 0) return text;
    const start = this.cursor + offset;
    this.cursor = start + squeezed.length;
    const letterSpaced = LETTER_SPACED.test(text) && /\p{L} \p{L} \p{L}/u.test(text);
    if (!letterSpaced && !SPLIT_NUMBER.test(text) && !UNSPACED.test(text)) return text;

    const gaps = this.gaps.slice(start + 1, this.cursor);
    const tracking = letterSpaced ? median(gaps.filter(Number.isFinite)) : 0;
    // Evenly spaced letters this far apart are words, or the heads of columns.
    if (tracking > 1.5 * WORD_SPACE) return text;
    let spaces = 0;
    return text.replace(/ /g, (space, at: number) => {
      const around = text.charAt(at - 1) + text.charAt(at + 1);
      const suspect = letterSpaced || /^[\d.,]{2}$/.test(around) || UNSPACED.test(around);
      const gap = gaps[at - ++spaces] ?? NaN;
      if (letterSpaced && Number.isNaN(gap) && this.drawsSpaces) return '';
      return suspect && gap - tracking < WORD_SPACE - (letterSpaced ? 70 : 30) ? '' : space;
    });
  }
}
