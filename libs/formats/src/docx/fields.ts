import { MAX_DEPTH, textOf } from '../xml/index.js';
import { asLone, type Content, elementOf, type Group, markupOf } from './content.js';
import { wordValue } from './elements.js';

/** Word works out these results again, and they hold no prose. */
const COMPUTED =
  /^\s*(?:=|(?:PAGE|NUMPAGES|SECTION|SECTIONPAGES|PAGEREF|NOTEREF|SEQ|LISTNUM|AUTONUM\w*|\w*DATE|\w*TIME|FILENAME|NUMWORDS|NUMCHARS|REVNUM|MERGEFIELD|SYMBOL)\b)/i;

function linkIn(code: string): Group['link'] {
  if (!/^\s*HYPERLINK\b/i.test(code)) return undefined;
  return {
    url: /^\s*\w+\s+"?([^"\\\s][^"]*)/.exec(code)?.[1]?.trim(),
    anchor: /\\l\s+"([^"]*)"/.exec(code)?.[1],
  };
}

export function fieldOf(code: string, group: Group): Content {
  if (!COMPUTED.test(code)) return { ...group, link: linkIn(code) };
  const lone = asLone([group]);
  // A second counter would count twice, so only its result is repeated.
  const counts = /^\s*(?:SEQ|LISTNUM|AUTONUM)/i.test(code);
  return counts ? lone : { ...lone, echo: group.open.concat(lone.echo, group.close) };
}

function characterOf(content: Content): string | undefined {
  const element = elementOf(content);
  return element?.local === 'fldChar' ? wordValue(element, 'fldCharType') : undefined;
}

function codeIn(contents: Content[]): string {
  return contents
    .map(elementOf)
    .map((element) => (element?.local === 'instrText' ? textOf(element) : ''))
    .join('');
}

/** Makes one thing of each field that begins and ends among these siblings. Its code is never text. */
export function foldFields(contents: Content[]): Content[] {
  const folded: Content[] = [];
  const open: { start: number; result?: number }[] = [];
  for (const content of contents) {
    folded.push(content);
    const [character, field] = [characterOf(content), open.at(-1)];
    if (character === 'begin' && open.length < MAX_DEPTH) open.push({ start: folded.length - 1 });
    else if (character === 'separate' && field) field.result = folded.length;
    else if (character === 'end' && field) {
      open.pop();
      const close = folded.splice(-1).flatMap(markupOf);
      const children = folded.splice(field.result ?? folded.length);
      const code = folded.splice(field.start);
      folded.push(fieldOf(codeIn(code), { type: 'group', open: code.flatMap(markupOf), close, children }));
    }
  }
  // A field that goes on in the next paragraph, such as a table of contents.
  for (const { start, result = folded.length } of open.reverse()) {
    const markup = folded.slice(start, result).flatMap(markupOf);
    folded.splice(start, result - start, { type: 'lone', shown: '', markup, echo: [] });
  }
  return folded;
}
