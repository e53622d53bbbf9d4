import type { Box, Matrix } from './geometry.js';

export interface Face {
  font: string;
  bold: boolean;
  italic: boolean;
  role: 'prose' | 'math' | 'code';
}

/** Text in one font on one baseline. */
export interface Span extends Box, Face {
  text: string;
  baseline: number;
  size: number;
  /** Whether white space was drawn before it. */
  spaced: boolean;
  /** Set across the page's main direction, as an axis label or a stamp in the margin is. */
  sideways?: boolean;
  script?: 'raised' | 'lowered';
  /** The footnote that this mark refers to. */
  note?: string;
}

/** Spans that run on without a wide gap: a line of one column, or of one cell. */
export interface Phrase extends Box {
  spans: Span[];
  baseline: number;
  size: number;
  /** Its place in the order in which the page was drawn. */
  order: number;
}

/** A part of a page that is carried over as a picture. */
export interface Figure extends Box {
  /** Pixels a point that keep its detail. */
  scale: number;
  labels: Phrase[];
}

/** How a page is turned and mirrored so that its text runs from the top left. */
export interface Frame {
  rotation: number;
  mirrored: boolean;
  matrix: Matrix;
  box: Box;
}

export interface Page {
  number: number;
  frame: Frame;
  phrases: Phrase[];
  figures: Figure[];
  /** Horizontal lines, from the top. */
  rules: Box[];
}

/** The spans of one line of a column, in reading order. */
export interface Line extends Box {
  spans: Span[];
  phrases: Phrase[];
  text: string;
  baseline: number;
  size: number;
}

export interface Paragraph {
  type: 'paragraph';
  page: Page;
  lines: Line[];
  /** Lines whose break from the line before is meant, as in verse or an address. */
  breaks: Set<Line>;
  /** Whether its last line reaches the margin. */
  full: boolean;
  /** Whether its first line is set in. */
  indented: boolean;
  /** A heading's depth. */
  depth?: number;
  /** A footnote's identifier. */
  note?: string;
}

export interface Table {
  type: 'table';
  /** Rows of cells of lines. */
  rows: Line[][][];
}

export interface Picture {
  type: 'picture';
  page: Page;
  figure: Figure;
}

export type Block = Paragraph | Table | Picture;
