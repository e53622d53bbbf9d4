import { keepsPlaceholders, parseInline, plainText, printInline, type InlinePart } from '#contracts';
import { escapeXml, inherited, valueOf, type XmlElement } from '../xml/index.js';

/** Text, or an inline code. `key` names a code in both languages; `pair` ties its two ends together. */
export type Token = string | { type: 'open' | 'close' | 'lone'; key: string; pair: string };

const CODES: Record<string, 'around' | 'open' | 'close' | 'lone'> = {
  ...{ pc: 'around', g: 'around', hi: 'around' },
  ...{ sc: 'open', bx: 'open', bpt: 'open', ec: 'close', ex: 'close', ept: 'close' },
  ...{ ph: 'lone', x: 'lone', it: 'lone', ut: 'lone' },
};

function firstValue(element: XmlElement, ...names: string[]): string | undefined {
  return names.map((name) => valueOf(element, name)).find((value) => value !== undefined);
}

function characterOf(element: XmlElement): string {
  const point = parseInt(valueOf(element, 'hex') ?? '', 16);
  return point >= 0 && point <= 0x10ffff ? String.fromCodePoint(point) : '';
}

/** The content of a source, a target or a TMX segment. What a code holds is the original's markup, not text. */
export function tokensOf(
  content: XmlElement,
  preserved = inherited(content, 'xml:space') === 'preserve',
): Token[] {
  const tokens: Token[] = [];
  let unnamed = 0;
  const visit = ({ children }: XmlElement) => {
    for (const child of children) {
      // A line break with an indent after it comes from a pretty-printer.
      if (child.type === 'text') tokens.push(preserved ? child.text : child.text.replace(/\n[ \t]\s*/g, ' '));
      if (child.type !== 'element') continue;
      const type = Object.hasOwn(CODES, child.local) ? CODES[child.local] : undefined;
      if (child.local === 'cp') tokens.push(characterOf(child));
      else if (!type) {
        if (!valueOf(child, 'mtype')?.endsWith('deleted')) visit(child);
      } else {
        const key = firstValue(child, 'x', 'id', 'startRef', 'i') ?? `unnamed ${unnamed++}`;
        const pair = firstValue(child, 'i', 'rid', 'startRef') ?? key;
        tokens.push({ type: type === 'around' ? 'open' : type, key, pair });
        if (type !== 'around') continue;
        visit(child);
        tokens.push({ type: 'close', key, pair });
      }
    }
  };
  visit(content);
  return tokens;
}

/** Gives both ends of a pair one key. An end without its partner, or one that overlaps another pair, stands alone. */
function nested(tokens: readonly Token[]): Token[] {
  const result = [...tokens];
  const open: { at: number; key: string; pair: string }[] = [];
  tokens.forEach((token, at) => {
    if (typeof token === 'string' || token.type === 'lone') return;
    const top = open.at(-1);
    if (token.type === 'close' && top?.pair === token.pair) {
      result[top.at] = { ...top, type: 'open' };
      result[at] = { ...top, type: 'close' };
      open.pop();
    } else if (token.type === 'open') {
      result[at] = { ...token, type: 'lone' };
      open.push({ ...token, at });
    } else result[at] = { ...token, type: 'lone', key: `end of ${token.pair}` };
  });
  return result;
}

/** Texts of one unit, with our placeholders. A code keeps its number if it has one, and else takes a free one. */
export function withPlaceholders(sides: readonly (readonly Token[])[]): string[] {
  const all = sides.map(nested);
  const keys = new Set(all.flat().flatMap((token) => (typeof token === 'string' ? [] : [token.key])));
  const numbers = new Map<string, number>();
  let free = 1;
  for (const key of keys) {
    while (keys.has(String(free))) free++;
    numbers.set(key, /^[1-9]\d{0,4}$/.test(key) ? Number(key) : free++);
  }
  const partOf = (token: Token): InlinePart =>
    typeof token === 'string'
      ? { type: 'text', text: token }
      : { type: token.type, id: numbers.get(token.key) ?? 0 };
  return all.map((tokens) => printInline(tokens.map(partOf)));
}

/** Our text as XML content. Placeholders that do not nest cannot be written, so they are left out. */
export function withCodes(
  text: string,
  codes: Record<'open' | 'close' | 'lone', (id: number) => string>,
): string {
  if (!keepsPlaceholders(text, text)) return escapeXml(plainText(text));
  return parseInline(text)
    .map((part) => (part.type === 'text' ? escapeXml(part.text) : codes[part.type](part.id)))
    .join('');
}
