import { decodeString } from 'micromark-util-decode-string';
import { seenIn, withAddresses } from '../text/phrase.js';
import { gapBetween } from '../text/words.js';
import type { Span } from '../xml/tree.js';
import { EMOJI, escapeMarkdown, escapeTitle } from './escape.js';
import { aroundMasks, type Attribute, attributeAt, hasRole, type Inline, lone, type Mark } from './marks.js';
import { type Markdown, sourceOf, type Token, tokenAt } from './syntax.js';
import { attributesIn, pairTags, type Stretch, tagAt } from './tags.js';

const ELEMENTS: Record<string, string> = { emphasis: 'em', strong: 'strong', strikethrough: 'del' };

function wordsAt(markdown: Markdown, span: Span): Inline[] {
  let start = span.start;
  return withAddresses<Mark>(sourceOf(markdown, span), (address) => {
    start = markdown.text.indexOf(address, start) + address.length;
    return { role: 'address', open: { start: start - address.length, end: start } };
  });
}

/** An emoji's name or a wiki link, which works only as it is spelt. */
const SHORTCUT = new RegExp(String.raw`${EMOJI}|!?\[\[[^[\]]{1,200}\]\]`, 'g');

function textAt(markdown: Markdown, span: Span): Inline[] {
  let { start } = span;
  const pieces = Array.from(sourceOf(markdown, span).matchAll(SHORTCUT), ({ 0: shown, index }) => {
    const before = { start, end: span.start + index };
    start = before.end + shown.length;
    return [...wordsAt(markdown, before), lone('shortcut', { start: before.end, end: start }, shown)];
  });
  return [...pieces.flat(), ...wordsAt(markdown, { start, end: span.end })];
}

/** A container's marker may hold its title as an attribute. */
function dataAt(markdown: Markdown, data: Span): Inline[] {
  const pieces = aroundMasks(markdown, data, ['template', 'math', 'marker', 'wiki', 'shortcut'], (span) =>
    textAt(markdown, span),
  );
  for (const piece of pieces)
    if (piece.type === 'lone' && piece.mark.role === 'marker')
      piece.mark.attributes = attributesIn(markdown, piece.mark.open);
  return pieces;
}

/** The title of a link, an image or a definition. */
export function titleOf(markdown: Markdown, parent: Token | undefined): Attribute[] {
  const quoted = parent && tokenAt(parent, `${parent.type}Title`);
  if (!quoted) return [];
  const closer = markdown.text.charAt(quoted.end - 1);
  return attributeAt(markdown, tokenAt(quoted, `${quoted.type}String`), decodeString, {
    key: `title ${sourceOf(markdown, { start: parent.start, end: quoted.start })}`,
    escape: (text) => escapeTitle(text, closer),
  });
}

function pair(mark: Mark, inside: Inline[]): Inline[] {
  return [{ type: 'open', mark }, ...inside, { type: 'close', mark }];
}

function emphasisOf(markdown: Markdown, token: Token): Inline[] {
  const names = [ELEMENTS[token.type] ?? 'em'];
  let content = tokenAt(token, `${token.type}Text`) ?? token;
  const [only, more] = content.children;
  if (only && !more && [token.type, only.type].sort().join() === 'emphasis,strong') {
    names.push(ELEMENTS[only.type] ?? 'em');
    content = tokenAt(only, `${only.type}Text`) ?? only;
  }
  const [open, close] = [
    { start: token.start, end: content.start },
    { start: content.end, end: token.end },
  ];
  return pair({ role: 'emphasis', open, close, names }, inlinesIn(markdown, content.children));
}

function linkOf(markdown: Markdown, token: Token): Inline[] {
  const words = tokenAt(token, 'label', 'labelText');
  const resource = tokenAt(token, 'resource');
  const labelled = resource ?? tokenAt(token, 'reference', 'referenceString');
  const label = words && !labelled ? `][${sourceOf(markdown, words)}]` : undefined;
  const attributes = titleOf(markdown, resource);
  if (token.type === 'image') {
    const target = tokenAt(resource, 'resourceDestination') ?? labelled ?? words ?? token;
    const fields = { key: `alt ${sourceOf(markdown, target)}`, escape: escapeMarkdown };
    const alt = attributeAt(markdown, words, decodeString, {
      ...fields,
      ...(label && { end: token.end, after: label }),
    });
    return [lone('image', token, '', { attributes: [...alt, ...attributes] })];
  }
  const inside = words ? inlinesIn(markdown, words.children) : [];
  if (!words) return [lone('image', token, '', { attributes })];
  const open = { start: token.start, end: words.start };
  const close = { start: label ? token.end : words.end, end: token.end };
  return pair({ role: 'link', open, close, suffix: label, attributes }, inside);
}

function inlineOf(markdown: Markdown, token: Token, previous: Token | undefined): Inline[] {
  switch (token.type) {
    case 'data':
      return dataAt(markdown, token);
    case 'characterEscape':
    case 'characterReference':
      return [{ type: 'text', text: decodeString(sourceOf(markdown, token)) }];
    case 'lineEnding':
      return previous?.type.startsWith('hardBreak') ? [] : [lone('wrap', token)];
    case 'hardBreakEscape':
    case 'hardBreakTrailing':
      return [lone('break', token, '\n')];
    case 'emphasis':
    case 'strong':
    case 'strikethrough':
      return emphasisOf(markdown, token);
    case 'link':
    case 'image':
      return linkOf(markdown, token);
    case 'codeText':
    case 'autolink': {
      const inside = { start: token.children[0]?.end ?? 0, end: token.children.at(-1)?.start ?? 0 };
      return [lone('code', token, sourceOf(markdown, inside).trim())];
    }
    case 'gfmFootnoteCall':
      return [lone('note', token, sourceOf(markdown, token).replace('^', ''))];
    case 'htmlText':
      return [tagAt(markdown, token)];
    default:
      return [];
  }
}

function inlinesIn(markdown: Markdown, tokens: readonly Token[]): Inline[] {
  return tokens.flatMap((token, at) => inlineOf(markdown, token, tokens[at - 1]));
}

/** Line ends that a reader does not see become spaces, and markers inside a sentence become text. */
function unwrapped(markdown: Markdown, pieces: Inline[]): Inline[] {
  return pieces.map((piece, at): Inline => {
    if (piece.type !== 'lone') return piece;
    if (piece.mark.role === 'marker' && at > 0)
      return { type: 'text', text: sourceOf(markdown, piece.mark.open) };
    if (piece.mark.role !== 'wrap') return piece;
    const [before, after] = [pieces.slice(Math.max(0, at - 1), at), pieces.slice(at + 1, at + 2)];
    return { type: 'text', text: gapBetween(seenIn(before), seenIn(after)) };
  });
}

function isMachinery(line: readonly Inline[]): boolean {
  return line.every((piece) =>
    piece.type === 'text' ? !piece.text.trim() : hasRole(piece, 'template', 'marker', 'math'),
  );
}

/** The rest of such a line is the callout's title, which must not run into its body. */
export const opensCallout = (text: string, { start, pieces }: Stretch) =>
  hasRole(pieces[0], 'marker') && !/^:[ \t]/.test(text.slice(start, start + 2));

/** A block's content. Lines of template tags and the like must stay lines, so they cut it into stretches. */
export function inlineStretchesOf(markdown: Markdown, block: Token): Stretch[] {
  const { text } = markdown;
  const pastPrefix = (offset: number) =>
    offset + (/^[\s>]*/.exec(text.slice(offset, offset + 999))?.[0].length ?? 0);
  const box = tokenAt(block, 'taskListCheck');
  const pieces = pairTags(markdown, inlinesIn(markdown, block.children));
  let line: Stretch = { start: box ? box.end + 1 : block.start, end: block.end, pieces: [] };
  const lines = [line];
  let depth = 0;
  pieces.forEach((piece, at) => {
    depth += piece.type === 'open' ? 1 : piece.type === 'close' ? -1 : 0;
    const endsLine = hasRole(piece, 'wrap') || (hasRole(piece, 'break') && hasRole(pieces[at + 1], 'marker'));
    if (piece.type !== 'lone' || depth > 0 || !endsLine) return void line.pieces.push(piece);
    line.end = piece.mark.open.start;
    lines.push((line = { start: pastPrefix(piece.mark.open.end), end: block.end, pieces: [] }));
  });

  const groups: Stretch[][] = [];
  lines.forEach((each, at) => {
    const above = lines[at - 1];
    const apart =
      !above ||
      isMachinery(above.pieces) ||
      opensCallout(text, above) ||
      isMachinery(each.pieces) ||
      hasRole(each.pieces[0], 'marker');
    if (apart) groups.push([each]);
    else groups.at(-1)?.push(each);
  });
  return groups.map((group) => {
    const joined = group.flatMap((each, at) => (at ? [lone('wrap', each), ...each.pieces] : each.pieces));
    return { start: group[0]?.start ?? 0, end: group.at(-1)?.end ?? 0, pieces: unwrapped(markdown, joined) };
  });
}
