import { BLOCKS } from './html/vocabulary.js';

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
  const forms = [
    block('highlight'),
    block('comment'),
    tag(String.raw`\{\{!--`, String.raw`--\}\}`, inComment),
    tag(String.raw`\{\{`, String.raw`\}\}\}?`, inside),
    tag(String.raw`\{%`, String.raw`%\}`, inside),
    tag(String.raw`\{#`, String.raw`#\}`, inComment),
  ];
  return `(?<tag>${forms.join('|')})`;
}

const WHOLE_BLOCK = /^\{%-? *(highlight|comment)\b[^]*\{%-? *end\1 *-?%\}$/;
const COMMENT = /^\{(?:#|\{[-~<%\s]*(?:!|\/\*)|%[-\s]*#)/;
const SHORTCODE = /^\{\{(?:<[^]*>|%[^]*%)\}\}$/;
/** Tags that take any number of bare words. */
const WORDY = /^\{%[-\s]*(?:load|cycle|firstof|url|liquid|include|img|[a-z]+_\w+)\s/;
const STRING = /(?<!\p{L})(["'`])(?:(?!\1)[^\\]|\\[^])*\1/gu;
const BLOCK_TAG = new RegExp(String.raw`</?(?:${[...BLOCKS].join('|')})(?:/?>|\s+[\w-]+=)|-->`, 'i');
/** In no expression: TeX, a list item, typographic punctuation, or a start or an end in mid-phrase. */
const NO_CODE = /\\|\n[ \t]*(?:[-*]|\d+\.) |(?!\p{ASCII})\p{P}|^\s*[|,;)]|(?:\s(?:and|or|the)|\w\swith)\s+$/u;
const OPERAND = String.raw`(?!(?:and|or|not|in|is|if|elif|elsif|else|unless|for|as|with|contains)\s)[\p{L}\p{M}]+`;
/** A bare word followed by another, which is the rule in prose and the exception in code. */
const WORD_PAIR = new RegExp(String.raw`(?<!\S)${OPERAND}\s+(?=${OPERAND}[,.:;!?]?(?!\S))`, 'gu');

const wordPairs = (text: string) => text.match(WORD_PAIR)?.length ?? 0;

function hasStrayCloser(body: string): boolean {
  let depth = 0;
  return (body.match(/[{}]/g) ?? []).some((brace) => (depth += brace === '{' ? 1 : -1) < 0);
}

/** Whether a tag's opening braces are quoted on their own, or stand in an attribute that ends before the tag does. */
function leavesQuotes(tag: string, before: string): boolean {
  if (/^(["']).\W\1\W/.test(before.slice(-1) + tag)) return true;
  const quote = /=\s*(["'])(?:(?!\1)[^<>])*$/.exec(before)?.[1];
  return !!quote && /^(?:\s*\/?>(?!["'])|\s+[\w-]+=)/.test(tag.split(quote)[1] ?? '');
}

/** `before` and `after` are the rest of its line. A false tag would hide prose unnoticed, so doubt means prose. */
function isTag(tag: string, before: string, after: string): boolean {
  if (WHOLE_BLOCK.test(tag)) return true;
  if (leavesQuotes(tag, before)) return false;
  const body = tag.replace(/^\{(?:\{\{?|.)|(?:\}?\}|.)\}$/g, '');
  if (COMMENT.test(tag)) {
    if (tag.startsWith('{#') && (before.endsWith('$') || hasStrayCloser(body))) return false;
    if (BLOCK_TAG.test(body)) return /(?:^|\})$/.test(before.trim()) || /^[-!\s]*<[a-z]/i.test(body);
    return !(/\p{L} $/u.test(before) && /^(?: \p{L}|[.,])/u.test(after) && wordPairs(body) > 1);
  }
  const code = body.replace(STRING, '""');
  if (hasStrayCloser(code) || BLOCK_TAG.test(code)) return false;
  if (SHORTCODE.test(tag) || WORDY.test(tag)) return true;
  if (tag.startsWith('{%') && !(before + after).trim() && !tag.includes('\n')) return true;
  // A helper of Handlebars takes bare words too, but seldom has a space before its name.
  return !NO_CODE.test(code) && wordPairs(code) < (/^\s/.test(body) ? 3 : 5);
}

/** The matches of a pattern made with `templatePattern`, except for those that only have the braces of a tag. */
export function withoutFalseTags(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const { index, groups: { tag } = {} } = match;
    const before = text.slice(Math.max(0, index - 200), index).split('\n');
    const [after = ''] = text.slice(pattern.lastIndex, pattern.lastIndex + 20).split('\n');
    if (!tag || isTag(tag, before.at(-1) ?? '', after)) matches.push(match);
    else pattern.lastIndex = index + 1;
  }
  return matches;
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
