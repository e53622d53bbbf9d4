/** One or more names such as `:tada:`, and no part of `10:30:15` or `a::b::c`. */
export const EMOJI = String.raw`(?<![A-Za-z\d:])(?::(?:[a-z\d][\w+\x2d]{0,50}|[+\x2d]1):){1,20}(?![A-Za-z\d:])`;
const ALWAYS = String.raw`[\\\x60*[\]~|]`;
const IN_CONTEXT = [
  String.raw`(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])`,
  String.raw`<(?! )`,
  String.raw`&(?=#?\w+;)`,
  String.raw`\$(?![ \d])`,
  String.raw`(?<=\{)[{%:#.]`,
  `(?=${EMOJI}):`,
];
const SYNTAX = new RegExp([ALWAYS, ...IN_CONTEXT].join('|'), 'gu');

const reference = (character: string) => `&#${character.charCodeAt(0)};`;
const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Text that means nothing to Markdown or to a template engine, in the middle of a line. */
export function escapeMarkdown(text: string): string {
  // A brace at the end could join one that starts a template tag.
  if (text.endsWith('{')) return `${text.slice(0, -1).replace(SYNTAX, '\\$&')}&#123;`;
  return text.replace(SYNTAX, '\\$&');
}

export function escapeLineStart(escaped: string): string {
  return escaped
    .replace(/^(?:[#>=:]|!(?=!)|\?(?=\?\?)|[-+](?![\p{L}\p{N}]))/u, '\\$&')
    .replace(/^(\d+)([.)])(?!\S)/, '$1\\$2');
}

/** For a title inside the quotes or brackets that end with `closer`. */
export function escapeTitle(text: string, closer: string): string {
  return escapeMarkdown(text).replace(closer === ')' ? /[()]/g : closer === '"' ? /"/g : /'/g, '\\$&');
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>{]|\$(?![ \d])/g, (character) => NAMED[character] ?? reference(character));
}

/** The tag may be in a table's cell or beside a code span. */
export function escapeHtmlAttribute(text: string): string {
  return escapeHtml(text).replace(/["'|`\\]/g, reference);
}
