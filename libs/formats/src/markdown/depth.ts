import { BadInput } from '#contracts';
import { MAX_DEPTH, tooDeep } from '../xml/parse.js';

const CONTAINER = String.raw`[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)]|\[\^[^\]\s]{1,99}\]:)[ \t])`;
const CONTAINERS = new RegExp(`^(?:${CONTAINER}){0,${MAX_DEPTH + 1}}`);
const STARTS_BLOCK = /^[\s>]*(?:$|\||[-*+#] |\d{1,9}[.)] )/;
const FENCE = /^[ \t>]*(`{3,}(?=[^`]*$)|~{3,})/;
const MARK = /\\.|[[\]]|\*+|_+|~+|<(?:!--|\?)/g;
/** For each of these the parser may go through the whole paragraph. */
const MOST_MARKS = 3000;

function tooMarked(name: string): BadInput {
  return new BadInput(
    `${name} has a paragraph with over ${MOST_MARKS} brackets, asterisks or comments; split it, or put it in a code fence.`,
  );
}

function containerDepth(line: string): number {
  const prefix = CONTAINERS.exec(line)?.[0] ?? '';
  const markers = prefix.match(/\S+?(?=[\s>]|$)/g)?.length ?? 0;
  // Indentation is depth only before a marker. A rule, such as "- - - -", has none.
  if (markers === 0 || /^[-*\s]+$/.test(line)) return 0;
  return markers + prefix.search(/\S/) / 2;
}

/** Refuses extreme nesting before the parser meets it, as its time grows with the square of the depth. */
export function refuseExtremeNesting(name: string, text: string): void {
  let fence: string | undefined;
  let [brackets, emphases, marks] = [0, 0, 0];
  for (const line of text.split(/\r\n?|\n/)) {
    const marker = FENCE.exec(line)?.[1];
    if (fence ?? marker) {
      fence = !fence ? marker : marker?.startsWith(fence) ? undefined : fence;
      continue;
    }
    if (containerDepth(line) > MAX_DEPTH) throw tooDeep(name);
    if (STARTS_BLOCK.test(line)) [brackets, emphases, marks] = [0, 0, 0];
    for (const { 0: token, index } of line.matchAll(MARK)) {
      if (/^[\]*<]/.test(token) && ++marks > MOST_MARKS) throw tooMarked(name);
      const inWord = (at: number) => /[^\s\p{P}]/u.test(line.charAt(at));
      const [closes, opens] = [/\S/.test(line.charAt(index - 1)), inWord(index + token.length)];
      if (token === '[') brackets++;
      else if (token === ']') brackets = Math.max(0, brackets - 1);
      else if (/^[\\<]/.test(token) || opens === closes) continue;
      else emphases = Math.max(0, emphases + (opens ? token.length : -token.length) / 2);
      if (Math.max(brackets, emphases) > MAX_DEPTH) throw tooDeep(name);
    }
  }
}
