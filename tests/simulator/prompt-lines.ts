import { fromWire } from '#contracts';

/** The numbered lines of a prompt, each with the text on either side, and the translation and remark under it. */
export function linesOf(user) {
  const all = user.split('\n');
  const rows = all.flatMap((row, at) => {
    const [, number, text] = /^(?:(\d+)\||> (?!=))(.*)$/s.exec(row) ?? [];
    return text === undefined
      ? []
      : { number: Number(number), text: fromWire(text, '\n'), under: all.slice(at + 1, at + 3) };
  });
  return rows.flatMap(({ number, text, under: [next = '', remark = ''] }, i) => {
    const translation = next.startsWith('=')
      ? { text: fromWire(next.slice(1), '\n'), remark: /^(\(|at most)/.test(remark) ? remark : '' }
      : {};
    return number
      ? { number, source: text, before: rows[i - 1]?.text, after: rows[i + 1]?.text, ...translation }
      : [];
  });
}

/** The glossary entries of a prompt, by source. */
export function glossaryOf(user) {
  const entries = [...user.matchAll(/^Glossary: (.+?) = (.+?)(?: \((.*)\))?$/gm)];
  return new Map(
    entries.flatMap(([, sources, target, about = '']) =>
      sources.split(' / ').map((source) => [source, { target, about }]),
    ),
  );
}
