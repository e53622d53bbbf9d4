const URL = String.raw`(?:https?://|www\.(?=[\w-]+\.\w))[!#-&*-;=?-Z_a-z~]+`;
const ADDRESS = String.raw`(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+`;
const HANDLE = String.raw`[@#$][A-Za-z_]\w*`;
const TAG = String.raw`</?[A-Za-z][^<>]{0,200}>`;
const CODE_SPAN = '`[^`\\n]{1,200}`';

const LINK = new RegExp(`${URL}|${ADDRESS}`, 'g');
const LITERAL = new RegExp([URL, ADDRESS, HANDLE, TAG, CODE_SPAN].join('|'), 'g');
const MAY_HOLD_LITERAL = /[@#$<`]|:\/\/|www\./;

/** Web and mail addresses, without the punctuation that follows them. */
export function linksIn(text: string): string[] {
  if (!MAY_HOLD_LITERAL.test(text)) return [];
  return (text.match(LINK) ?? []).map((link) => link.replace(/[.,;:!?/]{1,4}$/, ''));
}

/** The text less what no translator touches: addresses, handles, tags and inline code. */
export function withoutLiterals(text: string): string {
  return MAY_HOLD_LITERAL.test(text) ? text.replace(LITERAL, ' ') : text;
}

/** A name for machines: `utf8`, `max_size`, `maxSize`, `index.html`, `/usr/bin`. */
const IDENTIFIER = /[A-Za-z]\d|\w_\w|^\W*[a-z]+[A-Z][a-z]|\w\w\.[a-z]{2}|\/[\w.-]+\//;

/** The text less each run of ASCII that is an identifier. */
export function withoutIdentifiers(text: string): string {
  return text.replace(/[!-~]+/g, (run) => (IDENTIFIER.test(run.slice(0, 200)) ? ' ' : run));
}

/** Changes only the stretches between literals. */
export function aroundLiterals(text: string, change: (prose: string) => string): string {
  let result = '';
  let at = 0;
  for (const { 0: literal, index } of text.matchAll(LITERAL)) {
    result += change(text.slice(at, index)) + literal;
    at = index + literal.length;
  }
  return result + change(text.slice(at));
}

export function looksLikeCode(text: string): boolean {
  return /[{}=|\\]|\w\(\)|\w_\w|\w\([\w"']|::|->|^\s*[$>%] |\s--?[a-z]+\b.*\s--?[a-z]|\b(?:SELECT|INSERT|UPDATE) /.test(
    text.slice(0, 1000),
  );
}
