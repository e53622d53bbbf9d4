import { isZip, makeArchive } from '#formats/zip/index';
import { contentsOf } from '../formats/samples.js';

/** What means something in one format or another. */
export const PIECES = [
  ...' \t\n\r<>&[](){}*_`~|\\#-=+:;,."\'/!$%0aA\0\u00a0\u00ad\u0301\u200f\u2028\ufeff日😀',
  ...[
    '\r\n',
    '\n\n',
    ' \n',
    'a\n',
    'a ',
    'a.',
    'a- ',
    '1.',
    '1. ',
    '- ',
    '> ',
    '_a ',
    '*a ',
    '[a](',
    '[^1]',
    '![',
    '{{',
    '{%',
  ],
  ...[
    '<a ',
    '<i>',
    '</i>',
    '<b>a</b>',
    '<div>',
    '<p>',
    '<br/>',
    '<td>',
    '<span>',
    '<!--',
    '<![CDATA[',
    '<?',
    '&amp;',
    '&#0;',
    '&#x110000;',
  ],
  ...[
    '<1>',
    '</1>',
    '<2/>',
    '<\\',
    '{\\i1}',
    '{\\p1}',
    '\\N',
    '-->',
    '00:',
    '[00:01.00]',
    '<00:01.00>',
    '99999999999',
    '-1',
  ],
  ...['http://', 'www.', 'a@', '---\n', '```', '&a ', '__proto__', 'constructor', '%zz', '../'],
];

/** Numbers below a bound, the same for the same seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % Math.max(1, bound);
  };
}

export const pick = (random, values) => values[random(values.length)];

/** Splits a text into bytes, words, lines or tags, so that a change can leave the markup sound. */
const GRAINS = [/(?=[^])/, /\b/, /(?<=\n)/, /(?=<)|(?<=>)/, /(?=<[^>]*\/>)|(?<=\/>)/, /(?<==")|(?=")/];
const asBytes = (text) => Buffer.from(text).toString('latin1');

function changed(text, random) {
  const parts = text.split(pick(random, GRAINS));
  const at = random(parts.length);
  const piece = asBytes(pick(random, PIECES));
  const change = pick(random, [
    () => parts.splice(at, 1 + random(3)),
    () => parts.splice(at, 0, piece),
    () => parts.splice(at, 0, piece.repeat(2 + random(3))),
    () => parts.splice(at, 1, piece),
    () => parts.splice(at, 0, pick(random, parts)),
    () => parts.splice(random(parts.length), 0, parts.splice(at, 1 + random(3)).join('')),
    () => parts.splice(at, random(4) ? 1 : Infinity, String.fromCharCode(random(256))),
  ]);
  change();
  return parts.join('');
}

/** The sample with its bytes edited, or those of one member if it is an archive. */
function edited(sample, choose, edit) {
  const members = contentsOf(sample.bytes);
  const member = choose(members);
  member[1] = edit(member[1]);
  const files = members.map(([name, content]) => [name, Buffer.from(content, 'latin1')]);
  return { ...sample, bytes: isZip(sample.bytes) ? makeArchive(files) : files[0][1] };
}

export function mutate(sample, random) {
  const edit = (text) => Array.from({ length: 1 + random(4) }).reduce((each) => changed(each, random), text);
  // Now and then the archive itself is damaged, and not what it holds.
  if (isZip(sample.bytes) && random(6) === 0) {
    const bytes = Buffer.from(sample.bytes);
    for (let left = 1 + random(4); left > 0; left--) bytes[bytes.length - 1 - random(600)] = random(256);
    return { ...sample, bytes };
  }
  return edited(sample, (members) => (random(2) ? pick(random, members) : longest(members)), edit);
}

const longest = (members) =>
  members.find(([name]) => /document\.xml$|sheet1\.xml$/.test(name)) ??
  members.reduce((a, b) => (b[1].length > a[1].length ? b : a));

/** The sample with a long run of one piece: among its words for an even `place`, and anywhere for an odd one. */
export function withRun(sample, piece, length, place) {
  return edited(sample, longest, (text) => {
    const random = randomFrom(place);
    const gaps = [...text.matchAll(/(?<=[a-z]{2}) (?=[a-z]{2,}[ .,])/g)].map(({ index }) => index + 1);
    const at = (place % 2 ? undefined : pick(random, gaps)) ?? random(text.length);
    return text.slice(0, at) + asBytes(piece).repeat(length / piece.length) + text.slice(at);
  });
}
