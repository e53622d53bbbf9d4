import { oneLine, type Exclusion, type UnitKind } from '#contracts';
import { type Phrase, phraseOf, seenIn } from '../text/phrase.js';
import { type Field, frontMatterOf, TRANSLATED_KEYS } from './front-matter.js';
import { inlineStretchesOf, titleOf } from './inlines.js';
import { type Attribute, hasRole, lone, type Mark } from './marks.js';
import { type Markdown, sourceOf, type Token, tokenAt } from './syntax.js';
import { type Stretch, stretchesOf } from './tags.js';

/** A stretch of the file that holds words, in its own text or in attributes. */
export interface Passage extends Stretch {
  kind: UnitKind;
  phrase: Phrase<Mark> | undefined;
  /** A line shares its paragraph with other passages. */
  setting: 'paragraph' | 'line' | 'heading' | 'cell' | 'html';
  block: Token;
  level?: number;
}

export interface Outline {
  passages: Passage[];
  exclusions: Exclusion[];
  fields: Field[];
  destinations: string[];
}

function fieldAttribute({ key, value, start, end }: Field): Attribute[] {
  const phrase = TRANSLATED_KEYS.includes(key)
    ? phraseOf<Mark>([{ type: 'text', text: oneLine(value) }])
    : undefined;
  const escape = (text: string) => JSON.stringify(text).slice(1, -1);
  return phrase ? [{ start, end, phrase, key: '', escape, before: '"', after: '"' }] : [];
}

function destinationsIn(markdown: Markdown, token: Token): string[] {
  if (token.type.endsWith('DestinationString')) return [sourceOf(markdown, token)];
  return token.children.flatMap((child) => destinationsIn(markdown, child));
}

function levelOf(markdown: Markdown, heading: Token): number {
  const hashes = tokenAt(heading, 'atxHeadingSequence');
  if (hashes) return hashes.end - hashes.start;
  return sourceOf(markdown, tokenAt(heading, 'setextHeadingLine') ?? heading).includes('=') ? 1 : 2;
}

export function outlineOf(markdown: Markdown): Outline {
  const destinations = destinationsIn(markdown, markdown.root);
  const outline: Outline = { passages: [], exclusions: [], fields: [], destinations };
  const exclude = (reason: string, text: string) => outline.exclusions.push({ reason, text });

  function add(stretches: Stretch[], place: Pick<Passage, 'kind' | 'setting' | 'block' | 'level'>): void {
    for (const stretch of stretches) {
      const phrase = phraseOf(stretch.pieces);
      const seen = seenIn(stretch.pieces);
      if (stretch.verbatim) exclude('code or comment in HTML', sourceOf(markdown, stretch));
      else if (!phrase && stretch.pieces.some((piece) => hasRole(piece, 'template', 'marker')))
        exclude('template tag', sourceOf(markdown, stretch));
      else if (!phrase && seen.trim()) exclude('no words', seen);
      outline.passages.push({ ...stretch, ...place, phrase });
    }
  }

  function addAttributes(block: Token, attributes: Attribute[]): void {
    const pieces = [lone('tag', block, '', { attributes })];
    add([{ start: block.start, end: block.end, pieces }], { kind: 'attribute', setting: 'line', block });
  }

  function addFrontMatter(block: Token): void {
    outline.fields = frontMatterOf(markdown, block);
    const attributes = outline.fields.flatMap(fieldAttribute);
    addAttributes(block, attributes);
    const starts = [block.start, ...attributes.map(({ end }) => end)];
    const kept = starts.map((start, at) =>
      sourceOf(markdown, { start, end: attributes[at]?.start ?? block.end }),
    );
    exclude('front matter', kept.join('…'));
  }

  function visit(block: Token, kind: UnitKind): void {
    const inlines = (token?: Token) => (token ? inlineStretchesOf(markdown, token) : []);
    switch (block.type) {
      case 'paragraph': {
        const stretches = inlines(block);
        return add(stretches, { kind, setting: stretches.length > 1 ? 'line' : 'paragraph', block });
      }
      case 'atxHeading':
      case 'setextHeading': {
        const place = {
          kind: 'heading',
          setting: 'heading',
          block,
          level: levelOf(markdown, block),
        } as const;
        return add(inlines(tokenAt(block, `${block.type}Text`)), place);
      }
      case 'tableContent':
        return add(inlines(block), { kind: 'cell', setting: 'cell', block });
      case 'htmlFlow':
        return add(stretchesOf(markdown, block), { kind, setting: 'html', block });
      case 'definition':
        return addAttributes(block, titleOf(markdown, block));
      case 'yaml':
      case 'toml':
        return addFrontMatter(block);
      case 'codeFenced':
      case 'codeIndented':
        return void exclude('code', sourceOf(markdown, block));
      case 'tableDelimiterRow':
        return;
      default:
        for (const child of block.children)
          visit(child, block.type === 'gfmFootnoteDefinition' ? 'note' : kind);
    }
  }

  visit(markdown.root, 'paragraph');
  return outline;
}
