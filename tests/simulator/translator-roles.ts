import { toWire } from '#contracts';
import { damageLines, shiftLines } from './faults.js';
import { glossaryOf, linesOf } from './prompt-lines.js';

export const TITLES = { female: 'mevrouw', male: 'meneer' };

const wholeWord = (word) =>
  new RegExp(`(?<![\\p{L}])${word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}(?![\\p{L}])`, 'gu');

/** Reads like the right text, to any check that does not know the language. */
function mistranslated(text) {
  const words = text.split(' ');
  const plain = words.flatMap((word, i) => (/^\p{Ll}+$/u.test(word) ? i : []));
  const swapped = plain.map((i) => words[i]).reverse();
  plain.forEach((at, i) => (words[at] = swapped[i]));
  return words.join(' ');
}

/** Follows the glossary. On a first try it may slip: `driftName` comes out three ways, and `flipName` in either gender. */
function applyGlossary(lines, { user }, { options, random, happens }, isRepair) {
  const glossary = glossaryOf(user);
  const slips = (name) => !glossary.has(name) || (!isRepair && happens('disobey'));
  const { driftName, flipName } = options;
  const told = /use "(.+?)"/.exec(user)?.[1];
  const renderings = new Map([...glossary].map(([source, { target }]) => [source, target]));
  if (driftName && slips(driftName))
    renderings.set(
      driftName,
      told ?? [driftName, `${driftName[0]}ubo`, `${driftName[0]}ixel`][Math.floor(random() * 3)],
    );
  const gender =
    flipName &&
    (slips(flipName)
      ? ['female', 'male'][Math.floor(random() * 2)]
      : /female/.test(glossary.get(flipName).about)
        ? 'female'
        : 'male');
  for (const line of lines) {
    if (gender) line.text = line.text.replace(wholeWord(flipName), `${TITLES[gender]} ${flipName}`);
    for (const [source, target] of renderings) {
      if (!wholeWord(source).test(line.source)) continue;
      const replaced = line.text.replace(wholeWord(source), () => target);
      line.text = replaced.includes(target) ? replaced : `${target} ${replaced}`;
    }
  }
}

async function translate(prompt, world) {
  const { from, to, user } = prompt;
  const lines = await Promise.all(
    linesOf(user).map(async (line) => ({
      ...line,
      text: await world.translate({ ...line, from, to, text: line.source }),
    })),
  );
  const isRepair = user.includes('A check doubted');
  applyGlossary(lines, prompt, world, isRepair);
  for (const line of lines) {
    const doomed = world.always?.fault === 'mistranslate' && line.source.includes(world.always.text);
    if (doomed || (!isRepair && world.random() < (world.options.mistranslate ?? 0)))
      line.text = world.plant(line.text, mistranslated(line.text));
  }
  const shifted = world.happens('shift') && shiftLines(lines, world.random);
  if (shifted) world.stats.shifts.push(shifted);
  damageLines(lines, world);
  return lines.map(({ number, text }) => `${number}|${toWire(text)}`).join('\n');
}

const OLD_SPELLINGS = [
  [/ç/g, 'z'],
  [/\bmesm/g, 'mism'],
  [/\bagora\b/g, 'ahora'],
  [/\bansí\b/g, 'así'],
  [/\bdel?llos\b/g, 'de ellos'],
  [/\bhath\b/g, 'has'],
  [/\bthou\b/g, 'you'],
];

/** Within one language, most of a text rightly stays as it is. */
function edit({ user }) {
  const modern = (text) => OLD_SPELLINGS.reduce((so, [old, now]) => so.replace(old, now), text);
  return linesOf(user)
    .map(({ number, source }) => `${number}|${toWire(modern(source))}`)
    .join('\n');
}

/** Changes one line in five: it ends it with another mark, or with `badPolish`, spoils it. */
function polish({ user }, world) {
  const changed = linesOf(user).filter(({ number, text }) => number % 5 === 1 && text.endsWith('.'));
  const polished = (text) =>
    world.options.badPolish ? world.plant(text, mistranslated(text)) : `${text.slice(0, -1)}…`;
  return (
    changed
      .map(
        ({ number, text }) =>
          `${number}|flow|${toWire(polished(text))}${number === 1 ? '\nnote: A turn of phrase.' : ''}`,
      )
      .join('\n') || 'none'
  );
}

/** Drops short plain words until the line is within its limit. */
function condense({ user }) {
  const shortened = linesOf(user).map(({ number, text, remark }) => {
    const most = Number(/\d+/.exec(remark));
    let short = text;
    for (let last; short.length > most && short !== last;)
      [last, short] = [short, short.replace(/ \p{Ll}{1,6}(?= )/u, '')];
    return `${number}|${toWire(short)}`;
  });
  return shortened.join('\n');
}

export const translatorRoles = {
  'an expert translator': translate,
  'an expert editor': edit,
  'the polisher': polish,
  'a subtitler': condense,
};
