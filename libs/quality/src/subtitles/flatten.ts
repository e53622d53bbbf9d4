import { plainText } from '#contracts';
import { CJK_CHARACTER } from './phrasing.js';

const DIRECTION_CONTROLS = /[\u202a-\u202e]|^[\u200e\u200f]|[\u200e\u200f]$/g;
const SPEAKER_DASH = /^[-‐–—](?![-\d])/;
const SENTENCE_END = /[.!?…。！？؟]["”»]?$/;
/** A name of up to three words, and a colon that is not a time's. */
const NAME = String.raw`[\p{Lu}\p{Lo}][\p{L}\p{M}.'’-]{0,20}(?: [\p{Lu}\p{Lo}\d#(][\p{L}\p{M}\d.'’)-]{0,20}){0,2}\s?[:：](?!\d)`;
const LABEL = new RegExp(`^${NAME}`, 'u');
const CAPITAL_LABEL = /^\p{Lu}{2}[^\p{Ll}:]*:/u;
const SOUND_OR_SONG = /^(?:[[(（][^[\]()（）]*[\])）]|[♪♫].*[♪♫])$/;
/** Reading joins a tag that goes on in the next line, so a pair for each line means two voices or colours. */
const IN_ONE_PAIR = /^<(\d{1,5})>.*<\/\1>$/;
/** A voice or colour need not be closed. */
const LONE_TAG = /^<\d{1,5}\/>/;

/** The space between a sentence's end and a mark, with any placeholders about it. */
const spaceBefore = (mark: string) =>
  new RegExp(String.raw`(?<=[.!?…。！？؟]["”»]?(?:</\d{1,5}>){0,3}) (?=(?:<\d{1,5}/?>){0,3}${mark})`, 'gu');
const NEXT_DASH = spaceBefore(String.raw`[-‐–—](?!-) ?\S`);
const NEXT_CHEVRONS = spaceBefore('>>');
const NEXT_LABEL = spaceBefore(NAME);
const TWO_PAIRS = /^(<(\d{1,5})>[^<\n]*[.!?…。！？؟]<\/\2>) ?(?=<(\d{1,5})>[^<\n]*<\/\3>$)/;

interface Line {
  marked: string;
  plain: string;
}

/** Whether a line is another's than the one above it, by any sign but a dash. */
function standsApart(above: Line, { marked, plain }: Line, isLabelled: boolean): boolean {
  if (plain.startsWith('>>') || SOUND_OR_SONG.test(above.plain) || SOUND_OR_SONG.test(plain)) return true;
  const ended = SENTENCE_END.test(above.plain);
  if (LABEL.test(plain) && (isLabelled || (ended && CAPITAL_LABEL.test(plain)))) return true;
  if (IN_ONE_PAIR.test(above.marked) && IN_ONE_PAIR.test(marked)) return ended || !/^\p{Ll}/u.test(plain);
  return ended && LONE_TAG.test(marked);
}

/** A cue as one line, but for a break before each further speaker, and around a sound or a song. */
export function flattenCue(text: string): string {
  let flat = '';
  let above: Line | undefined;
  let isDialogue = false;
  let isLabelled = false;
  for (const raw of text.split('\n')) {
    const marked = raw
      .trim()
      .replace(DIRECTION_CONTROLS, '')
      .replace(/[ \t]+/g, ' ')
      .trim();
    const plain = plainText(marked).trim();
    if (above && plain) {
      const unspaced = CJK_CHARACTER.test(above.plain.slice(-1)) && CJK_CHARACTER.test(plain.charAt(0));
      const dashed = SPEAKER_DASH.test(plain) || (isDialogue && plain.startsWith('-'));
      flat += dashed || standsApart(above, { marked, plain }, isLabelled) ? '\n' : unspaced ? '' : ' ';
    }
    isDialogue ||= SPEAKER_DASH.test(plain);
    if (!above) isLabelled = LABEL.test(plain);
    flat += marked;
    if (plain) above = { marked, plain };
  }
  if (isDialogue) return flat.replace(NEXT_DASH, '\n');
  if (isLabelled) return flat.replace(NEXT_LABEL, '\n');
  return flat.replace(NEXT_CHEVRONS, '\n').replace(TWO_PAIRS, '$1\n');
}
