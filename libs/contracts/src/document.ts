/** Bytes: the most that Node reads into one buffer. */
export const LARGEST_DOCUMENT = 2 ** 31 - 1;

export type UnitKind = 'cue' | 'paragraph' | 'heading' | 'verse' | 'cell' | 'caption' | 'note' | 'attribute';

/** One piece of text that is translated, checked and counted as a whole. */
export interface Unit {
  /** Unique in its document, and the same whenever the same file is read. */
  id: string;
  checksum: string;
  kind: UnitKind;
  /** Never blank. Inline markup appears as placeholders (see inline.ts); `\n` is a line break that a reader sees. */
  text: string;
  /** What a reader sees in place of a lone placeholder, such as a line break, inline code or a note's number. */
  shown?: Record<number, string>;
  /** Index into the document's sections. */
  section?: number;
  /** Milliseconds. */
  start?: number;
  end?: number;
  speaker?: string;
  /** The language that the file declares for this unit, where it differs from the document's. */
  language?: string;
  /** Outside the running text: navigation, metadata, page headers, comments. A conversion need not carry it. */
  furniture?: boolean;
  /** Words that the speech engines did not agree on. */
  doubts?: Doubt[];
}

export interface Doubt {
  heard: string;
  alternatives: string[];
}

/** Text of the source that is in no unit, on purpose. */
export interface Exclusion {
  reason: string;
  text: string;
}

/** Damage in the source that was put right before translation. */
export interface Mend {
  unit: string;
  before: string;
  after: string;
}

export interface Document {
  format: string;
  /** BCP 47. A reader gives what the file declares; ingest settles it. */
  language?: string;
  title?: string;
  author?: string;
  /** The character encoding that a text file was read as. */
  encoding?: string;
  units: Unit[];
  /** Chapters, in reading order. Empty where the format has none. */
  sections: { title: string }[];
  exclusions: Exclusion[];
  mends: Mend[];
  /** What the user should know about this reading, a sentence each. */
  notices: string[];
}
