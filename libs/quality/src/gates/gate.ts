import { oneLine, type Finding, type Goal } from '#contracts';
import type { Pair } from '../checker.js';
import type { Term } from '../glossary/finder.js';
import type { Clue } from '../languages/identify.js';
import type { Language } from '../languages/language.js';
import type { LengthModel } from '../languages/lengths.js';
import type { Side } from '../text/side.js';

export interface Settings {
  from: Language;
  to: Language;
  goal: Goal;
  /** Whether the words must change. Not so when both sides are in one language. */
  translating: boolean;
  /** Multiplies each statistical threshold: above 1 when relaxed, below 1 when strict. */
  tolerance: number;
  termsIn: (text: string) => Term[];
  /** What the language pair leads one to expect. In a passage, adapted to it. */
  lengths: LengthModel;
}

export interface Compared {
  pair: Pair;
  source: Side;
  target: Side;
  /** What the target's words say of its language. */
  clues: Clue[];
  /** How much longer (above 0) or shorter than expected the target is, in standard deviations. */
  deviation: number;
}

export interface Passage extends Settings {
  units: readonly Compared[];
}

/** Gives each unit of a passage a finding or none. A gate reports and never repairs. */
export type Gate = (passage: Passage) => (Finding | undefined)[];

/** A gate that judges each unit alone. */
export function eachUnit(check: (unit: Compared, passage: Passage) => Finding | undefined): Gate {
  return (passage) => passage.units.map((unit) => check(unit, passage));
}

/** A short quotation for a message. */
export function quote(text: string): string {
  const characters = [...oneLine(text.slice(0, 200))];
  return `"${characters.slice(0, 60).join('')}${characters.length > 60 ? '…' : ''}"`;
}
