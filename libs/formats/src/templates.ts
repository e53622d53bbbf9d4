export interface Tag {
  start: number;
  text: string;
}

/**
 * The tags of Jinja, Liquid, Handlebars and their kin, as a pattern for the flag `m`. `inside` matches one character
 * of a tag, and `inComment` one of a comment. A search ends at the next tag of its kind, which keeps it linear.
 */
export function templatePattern(inside: string, inComment = inside): string {
  const tag = (open: string, close: string, body: string, most = 1000) =>
    `${open}(?:(?!${open})${body}){0,${most}}?${close}`;
  const block = (name: string) =>
    `^${tag(String.raw`\{%-? *${name}\b`, String.raw`\{%-? *end${name} *-?%\}`, '[^]', 20_000)}`;
  return [
    block('highlight'),
    block('comment'),
    tag(String.raw`\{\{!--`, String.raw`--\}\}`, inComment),
    tag(String.raw`\{\{`, String.raw`\}\}\}?`, inside),
    tag(String.raw`\{%`, String.raw`%\}`, inside),
    tag(String.raw`\{#`, String.raw`#\}`, inComment),
  ].join('|');
}

const CONTROL = /^\{\{[-~\s]*(?:[#/^!<>%]|(?:if|else|end|range|with|define|block)\b)/;
const CLOSER = /^\{[{%][-~+<%\s]*(?:\/(?!\*)|end)/;
const BRANCH = /^\{[{%][-~+\s]*(?:else|elif|elsif|when|empty|plural)\b/;

/** Whether a tag prints a value, which is part of its sentence as a word is. */
export function printsValue(tag: string): boolean {
  return tag.startsWith('{{') && !CONTROL.test(tag);
}

/**
 * A translation's items, with its `if`, `else` and `endif` in an order that the engine accepts. Whole blocks may
 * change places; after any other move, the tags take the same places in the order of the source.
 */
export function withSoundLogic<T>(items: T[], tagAt: (item: T) => Tag | undefined): T[] {
  const used = items.flatMap((item, at) => {
    const { start = 0, text: tag = '' } = tagAt(item) ?? {};
    if (!/^\{[{%]/.test(tag) || printsValue(tag)) return [];
    return { item, at, start, closes: CLOSER.test(tag), continues: CLOSER.test(tag) || BRANCH.test(tag) };
  });
  if (!used.some(({ continues }) => continues)) return items;
  const sorted = used.toSorted((a, b) => a.start - b.start);
  const previous = new Map(used.map((tag, at) => [tag, used[at - 1]]));
  const isSound = sorted.every((tag, at) => {
    const before = sorted[at - 1];
    return previous.get(tag) === before || (!tag.continues && (before?.closes ?? true));
  });
  const places = new Map(isSound ? [] : used.map(({ at }, rank) => [at, sorted[rank]?.item]));
  return items.map((item, at) => places.get(at) ?? item);
}
