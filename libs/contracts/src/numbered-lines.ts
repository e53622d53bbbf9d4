/** The wire format of prompts and replies: `12|text`, one unit a line. */
export function numberLines(texts: readonly string[]): string {
  return texts.map((text, i) => `${i + 1}|${text}`).join('\n');
}

export interface NumberedLine {
  number: number;
  text: string;
  /** Lines without a number that follow this one directly. */
  strays: string[];
}

/** The numbered lines of a reply. Reasoning, code fences and remarks that stand apart are left out. */
export function readNumberedLines(reply: string): NumberedLine[] {
  const reasoningEnd = reply.lastIndexOf('</think>');
  const lines: NumberedLine[] = [];
  let apart: string[] | undefined;
  for (const line of reply.slice(reasoningEnd < 0 ? 0 : reasoningEnd + '</think>'.length).split(/\r?\n/)) {
    const [, number, text] = /^\s*(\d{1,5}) ?[|｜](.*)$/s.exec(line) ?? [];
    if (number !== undefined) {
      // What stands between two numbered lines is no closing remark, so it belongs to the first.
      for (const stray of apart ?? []) lines.at(-1)?.strays.push(stray);
      lines.push({ number: Number(number), text: text!.trim(), strays: [] });
      apart = undefined;
    } else if (!line.trim() || line.trimStart().startsWith('```')) apart ??= [];
    else (apart ?? lines.at(-1)?.strays)?.push(line.trim());
  }
  return lines;
}

/** A text on one line, so that nothing in it can pass for another line of the prompt. */
export function toWire(text: string): string {
  return text.replace(/\r\n|[\n\r\u2028\u2029]/g, text.includes('<br>') ? ' ' : '<br>');
}

/** A line break comes back only where the source had one. A source that speaks of `<br>` keeps it as text. */
export function fromWire(line: string, source: string): string {
  if (/<br ?\/?>/.test(source)) return line;
  return line.replace(/ ?<br ?\/?> ?/g, source.includes('\n') ? '\n' : ' ').trim();
}
