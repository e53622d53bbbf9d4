import { inventText } from '../simulator/invented-text.js';
import { seededRandom } from '../simulator/random.js';

const PARTS = [
  'The captain|My sister|That old man|Our neighbour|The young doctor|Nobody here|His daughter|The last passenger|Your friend',
  'never found|has just sold|wanted to paint|will not carry|was looking for|quietly opened|forgot about|could have taken',
  'the wooden box|a letter|those heavy chairs|the key of the cellar|her blue coat|an empty bottle|the map|two small boats',
  '.| before the storm.| while we were all asleep in the kitchen.| again!| because the road to the harbour was closed.| last winter.|, I think.| for the wedding of his only son, or so they say in the village.',
].map((part) => part.split('|'));

/** Made-up English sentences that do not repeat. */
export function sentences(count, seed = 1) {
  const random = seededRandom(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  const made = new Set();
  while (made.size < count) {
    const [who, verb, what, end] = PARTS.map(pick);
    const opening =
      made.size > 2000 || random() < 0.15
        ? `In ${1000 + Math.floor(random() * 1000)}, ${who.toLowerCase()}`
        : who;
    made.add(`${opening} ${verb} ${what}${end}`);
  }
  return [...made];
}

const stamp = (ms) => new Date(ms).toISOString().slice(11, 23).replace('.', ',');

export function srt(texts) {
  return texts
    .map((text, i) => `${i + 1}\n${stamp(i * 7000)} --> ${stamp(i * 7000 + 6500)}\n${text}\n`)
    .join('\n');
}

/** The text of each cue on one line, read without the product's parser. */
export function cueTexts(file) {
  return file
    .trim()
    .split(/\r?\n\r?\n/)
    .map((cue) => cue.split(/\r?\n/).slice(2).join(' '));
}

/** What the simulator makes of English texts when it has no pairs and no Apertium. */
export const invented = (texts, to = 'nl') => texts.map((text) => inventText(text, 'en', to));
