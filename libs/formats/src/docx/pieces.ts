import type { Piece } from '../text/phrase.js';
import { hasWords } from '../text/words.js';
import { childElements, type XmlElement } from '../xml/index.js';
import { asLone, type Content, type Markup, shownBy, type Words } from './content.js';
import { at, isOn, wordValue } from './elements.js';

export interface Mark {
  open: Markup;
  close: Markup;
  /** The same, for the translation in a bilingual file. */
  echo: { open: Markup; close: Markup };
  /** The run whose formatting the text inside takes. */
  run?: XmlElement;
}

const NOTHING = { open: [], close: [] };
/** Properties that follow the script or fine-tune letters, and so do not travel with words. */
const INCIDENTAL = new Set('lang noProof rtl cs bCs iCs szCs kern spacing w webHidden snapToGrid'.split(' '));

function describe(property: XmlElement): string {
  const { local, attributes } = property;
  if (local === 'rFonts') return wordValue(property, 'asciiTheme') ?? wordValue(property, 'ascii') ?? '';
  if (INCIDENTAL.has(local) || (local === 'color' && /^(?:auto|000000)$/.test(wordValue(property) ?? '')))
    return '';
  return `${local}=${attributes
    .map(({ value }) => value)
    .join()
    .replace(/^(?:1|true)$/, '')};`;
}

function lookOf({ run }: Words): string {
  const properties = at(run, 'rPr');
  return properties ? childElements(properties).map(describe).sort().join('') : '';
}

function holdsWords(content: Content): boolean {
  if (content.type !== 'group') return content.type === 'words' && !!content.text.trim();
  // A link that shows only its address has nothing to translate.
  return content.children.some(holdsWords) && (!content.link || hasWords(shownBy(content)));
}

/** Runs that look alike, joined. */
interface Stretch {
  type: 'stretch';
  look: string;
  text: string;
  run: XmlElement;
}

function stretchesOf(contents: readonly Content[]): (Stretch | Exclude<Content, Words>)[] {
  const joined: (Stretch | Exclude<Content, Words>)[] = [];
  for (const each of contents) {
    const content = each.type === 'group' && !holdsWords(each) ? asLone([each]) : each;
    const last = joined.at(-1);
    if (content.type === 'words') {
      const look = content.look ?? lookOf(content);
      const unseen = !content.text.trim() && !isOn(at(content.run, 'rPr', 'u'));
      if (
        last?.type === 'stretch' &&
        (last.look === look || (unseen && !/u=|shd=|highlight=/.test(last.look)))
      )
        last.text += content.text;
      else if (content.text)
        joined.push({ type: 'stretch', look: unseen ? 'any' : look, text: content.text, run: content.run });
    } else if (
      content.type === 'lone' &&
      last?.type === 'lone' &&
      last.echo.length > 0 &&
      content.echo.length > 0
    ) {
      last.shown += content.shown;
      for (const item of content.markup) last.markup.push(item);
      for (const item of content.echo) last.echo.push(item);
    } else joined.push(content.type === 'lone' ? asLone([content]) : content);
  }
  return joined;
}

/** The look that would need the most placeholders, which therefore gets none. */
function commonest(stretches: readonly Stretch[]): Stretch | undefined {
  const weights = new Map<string, number>();
  for (const { look, text } of stretches)
    weights.set(look, (weights.get(look) ?? 0) + (text.trim() ? 100 + text.length + (look ? 0 : 50) : 0));
  const weightOf = ({ look }: Stretch) => weights.get(look) ?? 0;
  return stretches.reduce(
    (best, each) => (best && weightOf(best) >= weightOf(each) ? best : each),
    stretches[0],
  );
}

function pair(mark: Mark, inside: Piece<Mark>[]): Piece<Mark>[] {
  return [{ type: 'open', mark }, ...inside, { type: 'close', mark }];
}

function firstRun(content: Content): XmlElement | undefined {
  if (content.type === 'group') return content.children.map(firstRun).find(Boolean);
  return content.type === 'words' ? content.run : undefined;
}

/** Content inside one pair, whose mark has the formatting of most of it. */
export function piecesOf(
  contents: readonly Content[],
  around: Mark = { ...NOTHING, echo: NOTHING },
): Piece<Mark>[] {
  const joined = stretchesOf(contents);
  const base = commonest(joined.filter((each) => each.type === 'stretch'));
  const inside = joined.flatMap((each): Piece<Mark>[] => {
    if (each.type === 'lone') {
      const mark = { open: each.markup, close: [], echo: { open: each.echo, close: [] } };
      return [{ type: 'lone', mark, shown: shownBy(each) }];
    }
    if (each.type === 'group') {
      const { open, close, link } = each;
      const repeatable = (markup: Markup) =>
        markup.filter((item) => !('local' in item && /Start$|End$/.test(item.local)));
      const echo = link ? { open: repeatable(open), close: repeatable(close) } : NOTHING;
      return piecesOf(each.children, { open, close, echo });
    }
    const text: Piece<Mark> = { type: 'text', text: each.text };
    const plain = each.look === base?.look || each.look === 'any';
    return plain ? [text] : pair({ ...NOTHING, echo: NOTHING, run: each.run }, [text]);
  });
  return pair({ ...around, run: base?.run ?? contents.map(firstRun).find(Boolean) }, inside);
}
