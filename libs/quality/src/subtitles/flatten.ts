import { plainText } from '#contracts';
import { CJK_CHARACTER } from './phrasing.js';

const DIRECTION_CONTROLS = /[\u202a-\u202e]|^[\u200e\u200f]|[\u200e\u200f]$/g;
const SPEAKER_DASH = /^[-‐–—](?![-\d])/;
/** A dash after a sentence's end, with any placeholders about it. */
const SECOND_SPEAKER =
  /(?<=[.!?…。！？؟]["”»]?(?:<\/\d{1,5}>){0,3}) (?=(?:<\d{1,5}\/?>){0,3}[-‐–—](?!-) ?\S)/g;

/** A cue as one line, but for a break before each further speaker. */
export function flattenCue(text: string): string {
  let flat = '';
  let previous = '';
  let isDialogue = false;
  for (const raw of text.split('\n')) {
    const line = raw
      .trim()
      .replace(DIRECTION_CONTROLS, '')
      .replace(/[ \t]+/g, ' ')
      .trim();
    const plain = plainText(line).trim();
    if (previous && plain) {
      const unspaced = CJK_CHARACTER.test(previous.slice(-1)) && CJK_CHARACTER.test(plain.charAt(0));
      flat += SPEAKER_DASH.test(plain) || (isDialogue && plain.startsWith('-')) ? '\n' : unspaced ? '' : ' ';
    }
    isDialogue ||= SPEAKER_DASH.test(plain);
    flat += line;
    previous = plain || previous;
  }
  return isDialogue ? flat.replace(SECOND_SPEAKER, '\n') : flat;
}
