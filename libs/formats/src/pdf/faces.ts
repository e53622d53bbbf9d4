import { MONOSPACED } from '../fonts.js';
import type { Face } from './page.js';

const BOLD = /bold|black|heavy|demi|-medi(?!um)|[.-]BI?$|^(?:CM|SF|EC)(?:B[XI\d]|SX|SSBX)|-Bd/i;
const ITALIC = /ital|obli|slant|kursiv|[.-]B?I$|It$|^(?:CM|SF|EC)(?:TI|SL|BI|BXTI|SSI)/i;
const MATH = /math|^(?:CM(?:MI|B?SY|EX)|MS[AB]M|EU[FSR][MB]|rsfs|stmary|MT(?:MI|SY|EX)|r?[tp]x(?:mi|sy|ex))/i;

/** A PDF says little of a font's style but its name. */
export function faceOf(name: string): Face {
  const font = name.replace(/^[A-Z]{6}\+/, '').replace(/\+\w+$/, '');
  const role = MATH.test(font) ? 'math' : MONOSPACED.test(font) ? 'code' : 'prose';
  return { font, role, bold: BOLD.test(font), italic: ITALIC.test(font) };
}
