import { oneLine, parseInline, type Unit } from '#contracts';
import { stripVTControlCharacters } from 'node:util';
import { WEB_ADDRESS } from '../text/words.js';

const UNSPOKEN = [
  WEB_ADDRESS,
  /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+/g,
  /\bdoi: ?10\.\d+\/\S*[^\s.,;)]/gi,
  // Page numbers, note calls and numbered citations.
  /\[(?:pg|page|p\.) ?[\divxlc]+\]|\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[*†‡]+)\]|(?<=[\p{L}.,;])\[[A-Z]\](?!\p{L})/giu,
  // A raised number after a short word or a digit is a power: km², 10³.
  /(?<=\p{L}{4}|[\p{L})”’"][.,;:!?]|[”’"])(?:[⁰¹²³⁴-⁹]+(?:,[⁰¹²³⁴-⁹]+)*\*?|[†‡]+)/gu,
];
const WRAPPED = /^\[(?:illustration|sidenote|footnote(?: \w{1,4})?): ?([^]*)\]$/i;
const UNDERSCORES = /(?<![\p{L}\p{N}_])_+(?=\S)|(?<=[^\s_])_+(?![\p{L}\p{N}_])/gu;
/** How Word and Markdown show a note call. */
const NOTE_CALL = /^(?:\d{1,4}|\[[^\]\s]+\])$/;

interface Speakable {
  text: string;
  removed: string[];
}

/** Plain text without what means nothing aloud. */
export function speakable(plain: string, removed: string[] = []): Speakable {
  let text = stripVTControlCharacters(plain)
    .replace(/[\u00ad\u200b\u2060\ufeff]|(?!\s)\p{Cc}/gu, '')
    .trim()
    .replace(WRAPPED, '$1');
  const before = removed.length;
  for (const pattern of UNSPOKEN) text = text.replace(pattern, (found) => (removed.push(found), ''));
  const lines = text.replace(UNDERSCORES, '').split('\n').map(oneLine).filter(Boolean);
  text = lines.join('\n');
  if (removed.length > before || before > 0)
    text = text.replace(/ ?(?:\( ?\)|< ?>)/g, '').replace(/ (?=[.,](?:\s|$))/g, '');
  return { text, removed };
}

/** `silent` names the placeholders not to speak. Without it, note calls are known by their looks. */
export function speakableUnit({ text, shown = {} }: Unit, silent?: ReadonlySet<number>): Speakable {
  const removed: string[] = [];
  const kept: string[] = [];
  let silenced: number | undefined;
  for (const part of parseInline(text)) {
    if (part.type === 'open' || part.type === 'close') {
      if (part.type === 'open' && silent?.has(part.id)) silenced ??= part.id;
      else if (part.id === silenced) silenced = undefined;
      continue;
    }
    const words = part.type === 'text' ? part.text : (shown[part.id] ?? '');
    const isCall =
      part.type === 'lone' &&
      (silent ? silent.has(part.id) : NOTE_CALL.test(words) && /\S/.test(kept.at(-1)?.slice(-1) ?? ''));
    if (!isCall && silenced === undefined) kept.push(words);
    else if (words.trim()) removed.push(words.trim());
  }
  return speakable(kept.join(''), removed);
}
