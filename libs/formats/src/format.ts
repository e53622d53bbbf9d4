import type { Document, Finding } from '#contracts';
import type { Root } from 'mdast';

export interface Source {
  /** The file's name, for messages and as a hint. Content decides the format. */
  name: string;
  bytes: Uint8Array;
  /** Overrides the detected character encoding. */
  encoding?: string | undefined;
  /** Where the user has named it. OCR chooses its data by it. */
  language?: string | undefined;
}

/** What `detect` may look at. */
export interface Probe {
  bytes: Uint8Array;
  /** Lower case, without the dot. */
  extension: string;
  /** The start of the file as text. Empty for a binary file. */
  head: string;
}

export interface WriteOptions {
  /** The language of the translations. Without it, tags and direction stay as they are. */
  language?: string;
  /** Puts each translation after its source. */
  bilingual?: boolean;
  /** New end times in milliseconds, by unit index. */
  ends?: ReadonlyMap<number, number>;
}

/** A work apart from any file format, through which documents convert. */
export interface Structure {
  title?: string;
  author?: string;
  language?: string;
  /** mdast with GFM's tables and footnotes. */
  root: Root;
  /** By the `url` of the image nodes that show them. */
  images: Map<string, { bytes: Uint8Array; mediaType: string }>;
  /** A key of `images`. */
  cover?: string;
}

/** A file, read. The skeleton is the source's own bytes, which `write` closes over. */
export interface Reading {
  document: Document;
  /**
   * The file with one text for each unit spliced in. A text equal to its unit's own leaves those bytes alone.
   * Each text keeps its unit's placeholders; beyond that it may hold anything, and stays text.
   */
  write(texts: readonly string[], options?: WriteOptions): Promise<Uint8Array>;
  /** Where there is nothing to splice into (a PDF), the file that was built to stand in for the source. */
  rebuilt?: Source;
  /** All the text that a reader of the file sees, found without regard to units, for the extraction gate. */
  visibleText(): string;
}

export interface Codec {
  /** Throws BadInput for a file that cannot be read whole. */
  read(source: Source): Promise<Reading>;
  /** What is wrong with a written file, and was not wrong with its source: the metadata and artifact gates. */
  validate?(written: Source, original: Source, options: WriteOptions): Promise<Finding[]>;
  toStructure?(source: Source): Promise<Structure>;
  fromStructure?(structure: Structure): Promise<Uint8Array>;
}

export interface Format {
  id: string;
  family: 'subtitles' | 'document';
  /** The first is the one that outputs get. */
  extensions: readonly [string, ...string[]];
  mediaType: string;
  detect(probe: Probe): boolean;
  /** Lazy, so that start-up pays for no parser that it does not use. */
  load(): Promise<Codec>;
}
