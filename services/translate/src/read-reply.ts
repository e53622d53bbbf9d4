import { fromWire, readNumberedLines, type NumberedLine, type ReplyFault } from '#contracts';
import type { ChatReply } from '#providers';

export type ReadLine = { text: string; fault?: ReplyFault };

function readLine(line: NumberedLine | undefined, source: string): ReadLine {
  if (!line) return { text: '', fault: 'missing' };
  const text = fromWire([line.text, ...line.strays].join('<br>'), source);
  // A model may write a real line break where the source has one. Any other stray line could be a remark.
  return line.strays.length < source.split('\n').length ? { text } : { text, fault: 'garbled' };
}

/** The reply's text for each line, or a fault of the whole if its numbers cannot be trusted. */
export function readReply(
  { text, ending }: Pick<ChatReply, 'text' | 'ending'>,
  sources: readonly string[],
): ReadLine[] | ReplyFault {
  if (ending !== 'complete') return ending;
  const lines = readNumberedLines(text);
  const inOrder = lines.every(({ number }, i) => number > (lines[i - 1]?.number ?? 0));
  // A model that drops a line and counts on shifts all the rest, and only the missing last number shows it.
  if (!inOrder || lines.at(-1)?.number !== sources.length) return text.trim() ? 'garbled' : 'missing';
  const byNumber = new Map(lines.map((line) => [line.number, line]));
  return sources.map((source, i) => readLine(byNumber.get(i + 1), source));
}
