/** File names and models' text must not be able to steer the terminal. */
const printable = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

let statusShown = false;

/** One line on stderr that the next one replaces. */
export function showStatus(line: string): void {
  process.stderr.write(`\r${printable(line).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  statusShown = line !== '';
}

/** Progress and messages, on stderr. */
export function say(line: string): void {
  if (statusShown) showStatus('');
  process.stderr.write(`${printable(line)}\n`);
}

/** Results, on stdout. */
export function print(text: string): void {
  if (statusShown) showStatus('');
  process.stdout.write(`${process.stdout.isTTY ? printable(text) : text}\n`);
}

export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows
    .map((row) =>
      row
        .map((cell, i) => cell.padEnd(widths[i]!))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Words as they must be typed to be run again. */
export function commandLine(words: readonly string[]): string {
  const quote = (word: string) =>
    process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  return ['dragoman', ...words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote(word)))].join(' ');
}
