import { fromWire, toWire } from '#contracts';
import { damageLines, shiftLines } from './faults.js';

/** The numbered lines of a prompt, each with the text on either side of it. */
export function linesOf(user) {
  const rows = user.split('\n').flatMap((row) => {
    const [, number, text] = /^(?:(\d+)\||> )(.*)$/s.exec(row) ?? [];
    return text === undefined ? [] : { number: Number(number), text: fromWire(text, '\n') };
  });
  return rows.flatMap(({ number, text }, i) =>
    number ? { number, source: text, before: rows[i - 1]?.text, after: rows[i + 1]?.text } : [],
  );
}

async function translate({ system, user }, world) {
  const [, from, to] = /\(([\w-]+)\) into [^\n]*\(([\w-]+)\)/.exec(system);
  const lines = await Promise.all(
    linesOf(user).map(async (line) => ({
      ...line,
      text: await world.translate({ ...line, from, to, text: line.source }),
    })),
  );
  const shifted = world.happens('shift') && shiftLines(lines, world.random);
  if (shifted) world.stats.shifts.push(shifted);
  damageLines(lines, world);
  return lines.map(({ number, text }) => `${number}|${toWire(text)}`).join('\n');
}

/** Each prompt is known by how its instructions begin. */
const ROLES = [[/^You are an expert translator/, translate]];

export function answer(prompt, world) {
  const role = ROLES.find(([opening]) => opening.test(prompt.system))?.[1];
  return role ? role(prompt, world) : 'I am not sure what you would like me to do with this text.';
}
