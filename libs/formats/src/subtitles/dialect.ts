import type { Doubt, Exclusion, Word } from '#contracts';
import type { Source } from '../format.js';
import type { Edit } from '../splice.js';

export interface Span {
  from: number;
  to: number;
}

export const EMPHASES = ['italic', 'bold', 'underline'] as const;
export type Emphasis = Partial<Record<(typeof EMPHASES)[number], boolean>>;

interface TextToken {
  type: 'text';
  raw: string;
  /** Decoded, with `\n` for a line break. */
  text: string;
  /** Set on the tags and annotations of a ruby, which a translation drops: the reading that it holds, if any. */
  reading?: string;
}

export interface MarkupToken {
  /** A beat times the text after it (karaoke, word stamps), so beats must stay in their order. */
  type: 'open' | 'close' | 'lone' | 'beat';
  raw: string;
  /** What pairs an opening token with its closing one. */
  name?: string;
  /** What is switched on or off from here. */
  emphasis?: Emphasis;
  /** Whether the cue's own style applies again from here. */
  resets?: boolean;
  /** What stands for `raw` in a second copy, where `raw` must be unique in its file. */
  copy?: string;
}

export type Token = TextToken | MarkupToken;

/** A cue in no format yet. Times are in milliseconds, and the text is plain. */
export interface TimedText {
  start: number;
  end: number;
  text: string;
  speaker?: string | undefined;
  doubts?: Doubt[] | undefined;
  /** Only the JSON transcript keeps these. */
  words?: Word[] | undefined;
}

/** A cue as a file holds it. */
export interface Cue extends Omit<TimedText, 'text'> {
  /** Their `raw`s make up the cue's body. */
  tokens: Token[];
  /** Its id, position and style as written, which a translation must not change. */
  settings: string;
  /** What its style makes of the whole cue. */
  emphasis?: Emphasis;
  /** Whether its style puts it at the top of the picture. */
  atTop?: boolean;
  language?: string | undefined;
  /** Set where the tags inside hold the times, so that text outside them would never leave the picture. */
  timedByTags?: boolean;
}

export interface Change {
  body?: string | undefined;
  end?: number | undefined;
}

export interface Track {
  cues: Cue[];
  language?: string | undefined;
  title?: string | undefined;
  exclusions: Exclusion[];
  /** Styles, regions and comments as written, which a translation must not change. */
  surroundings: string;
  /** The edits that make these changes, given by cue index, and that declare the language. */
  edits(changes: ReadonlyMap<number, Change>, language: string | undefined): Edit[];
  /** The end that the file can hold when a cue is asked to end at a time. By default, that time. */
  nearestEnd?(index: number, end: number): number;
}

/** All that sets one subtitle format apart from the others. */
export interface Dialect {
  id: string;
  /** For a format that declares its own encoding. */
  decode?(source: Source): { text: string; encoding?: string };
  encode?(text: string): Uint8Array;
  /** Throws BadInput for a timing that cannot be read. */
  parse(text: string, name: string): Track;
  /** Found without `parse`, so that it can be held against what `parse` finds. */
  visibleText(text: string): string;
  /** Makes plain text, whose lines are not blank, safe in a body. */
  escape(text: string): string;
  /** What sets a translation apart from its source in a body. By default, an escaped line break. */
  bilingualBreak?: string;
  /** Set where the text is data, which gets no direction marks. */
  logicalText?: boolean;
  /** What must lead a right-to-left text that has markup inside it. */
  rightToLeftTag?: string;
  emphasisTags?: Record<keyof Emphasis, readonly [open: string, close: string]>;
  /** The markup that moves a cue to the top of the picture, where there is any. */
  topTag?: string;
  /** Set where cues may stand in any order, and their order decides which is drawn on top. */
  anyOrder?: boolean;
  /** A new file, from cues whose `text` is already a body. */
  compose(cues: readonly TimedText[], language: string | undefined): string;
}

/** How long a cue is taken to last where the file gives it no end. */
export const OPEN_ENDED = 5000;

/** U+2060, which shows nothing and defuses what a format has no escape for. Reading drops it again. */
export const JOINER = '\u2060';
