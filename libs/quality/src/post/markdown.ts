import { BadInput, collapseSpaces } from '#contracts';
import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

const MOST_CHARACTERS = 400_000;
const MOST_MARKS = 1000;
const DEEPEST = 40;
const DEEP_LINE = new RegExp(
  String.raw`^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^\w+\]:)){${DEEPEST}}`,
  'm',
);
const NEXT_BLOCK = /\n[ \t]*(?:\n|\||[-+*] |\d{1,9}[.)] )/;
/** Models like to wrap a whole answer in a fence, or to add front matter of their own. */
const FENCED = /^```(?:markdown|md)?\n([^]*)\n```$/;
const FRONT_MATTER = /^---\n\w+:[^]*?\n---(?:\n|$)/;

/** In document order. `enter` can keep the walk out of a node. */
export function* walk(
  root: Nodes,
  enter: (node: Nodes, depth: number) => boolean = () => true,
): Generator<Nodes> {
  const stack: [Nodes, number][] = [[root, 0]];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [node, depth] = top;
    if (!enter(node, depth)) continue;
    yield node;
    if ('children' in node) for (const child of node.children.toReversed()) stack.push([child, depth + 1]);
  }
}

function tooDeep(): BadInput {
  return new BadInput('The Markdown is nested too deeply; flatten its lists and quotations.');
}

/** The parser's time grows with the square of a line's nesting and of a paragraph's marks. */
function checkLimits(text: string): void {
  if (text.length > MOST_CHARACTERS)
    throw new BadInput('The Markdown is over 400,000 characters long; shorten it.');
  if (DEEP_LINE.test(text)) throw tooDeep();
  if (text.split(NEXT_BLOCK).some((block) => (block.match(/[*_~[\]]/g)?.length ?? 0) > MOST_MARKS)) {
    throw new BadInput('A paragraph has over 1,000 brackets and emphasis marks; split it with blank lines.');
  }
}

/** Links by reference come back as plain links. */
export function parseMarkdown(markdown: string): Root {
  const text = markdown.toWellFormed().replace(/\r\n?/g, '\n').trim();
  checkLimits(text);
  const content = (FENCED.exec(text)?.[1] ?? text).replace(FRONT_MATTER, '');
  const root = fromMarkdown(content, {
    extensions: [gfm({ singleTilde: false })],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const nodes = [
    ...walk(root, (_, depth) => {
      if (depth > DEEPEST) throw tooDeep();
      return true;
    }),
  ];
  const definitions = new Map(
    nodes.toReversed().flatMap((node) => (node.type === 'definition' ? [[node.identifier, node.url]] : [])),
  );
  for (const node of nodes) {
    if (node.type === 'linkReference' || node.type === 'imageReference') {
      Object.assign(node, {
        type: node.type === 'linkReference' ? 'link' : 'image',
        url: definitions.get(node.identifier) ?? '',
      });
    }
  }
  return root;
}

const BLOCKS = new Set(['paragraph', 'heading', 'tableCell', 'break']);

/** The words, a block to a line, less the nodes that `skip` names and bare addresses. */
export function proseOf(root: Nodes, skip: readonly Nodes['type'][] = []): string {
  const isAddress = (node: Nodes) =>
    node.type === 'link' &&
    node.children[0]?.type === 'text' &&
    /^(?:https?:\/\/|www\.)/.test(node.children[0].value);
  const parts = [...walk(root, (node) => !skip.includes(node.type) && !isAddress(node))].map((node) => {
    if (node.type === 'text' || node.type === 'inlineCode') return collapseSpaces(node.value);
    return BLOCKS.has(node.type) ? '\n' : '';
  });
  return parts.join('').trim();
}
