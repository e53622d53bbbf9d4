/**
 * Inline markup travels as numbered placeholders: `<1>words</1>` around text and `<2/>` alone.
 * Text that looks like one gets a backslash after its bracket, so the two are never confused.
 */
export type InlinePart = { type: 'text'; text: string } | { type: 'open' | 'close' | 'lone'; id: number };

const PLACEHOLDER = /<(?:(\d{1,5})(\/)?|\/(\d{1,5}))>/g;

export function escapeText(text: string): string {
  return text.replace(/<(?=\\*(?:\d{1,5}\/?|\/\d{1,5})>)/g, '<\\');
}

function unescapeText(text: string): string {
  return text.replace(/<\\(?=\\*(?:\d{1,5}\/?|\/\d{1,5})>)/g, '<');
}

export function parseInline(text: string): InlinePart[] {
  const parts: InlinePart[] = [];
  let at = 0;
  for (const { 0: whole, 1: opening, 2: lone, 3: closing, index } of text.matchAll(PLACEHOLDER)) {
    if (index > at) parts.push({ type: 'text', text: unescapeText(text.slice(at, index)) });
    parts.push({ type: closing ? 'close' : lone ? 'lone' : 'open', id: Number(closing ?? opening) });
    at = index + whole.length;
  }
  if (at < text.length) parts.push({ type: 'text', text: unescapeText(text.slice(at)) });
  return parts;
}

export function printInline(parts: readonly InlinePart[]): string {
  let printed = '';
  // Neighbouring texts are escaped together, since a look-alike can span them.
  let pending = '';
  for (const part of parts) {
    if (part.type === 'text') pending += part.text;
    else {
      printed += `${escapeText(pending)}<${part.type === 'close' ? '/' : ''}${part.id}${part.type === 'lone' ? '/' : ''}>`;
      pending = '';
    }
  }
  return printed + escapeText(pending);
}

/** What a reader sees. */
export function plainText(text: string, shown: Record<number, string> = {}): string {
  if (!text.includes('<')) return text;
  return parseInline(text)
    .map((part) => (part.type === 'text' ? part.text : part.type === 'lone' ? (shown[part.id] ?? '') : ''))
    .join('');
}

/** Each placeholder with the one that encloses it, or undefined if they do not nest. */
function nestingOf(text: string): string[] | undefined {
  const open: number[] = [];
  const found: string[] = [];
  for (const part of parseInline(text)) {
    if (part.type === 'text') continue;
    if (part.type === 'close') {
      if (open.pop() !== part.id) return undefined;
      continue;
    }
    found.push(`${part.type} ${part.id} in ${open.at(-1) ?? 'top'}`);
    if (part.type === 'open') open.push(part.id);
  }
  return open.length === 0 ? found.sort() : undefined;
}

/** Whether each placeholder returns exactly once, inside the one that held it. Their order is free. */
export function keepsPlaceholders(source: string, target: string): boolean {
  if (!source.includes('<') && !target.includes('<')) return true;
  const nesting = nestingOf(target);
  return nesting !== undefined && nesting.join() === nestingOf(source)?.join();
}
