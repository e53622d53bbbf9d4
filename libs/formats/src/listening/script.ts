import type { Exclusion } from '#contracts';

export interface ScriptLine {
  /** A unit's id; or `title`, `author` or `appendix` for the lines that announce those. */
  unit: string;
  speaker: 'announcer' | 'narrator';
  /** What the line translates. Absent where the edition is not a translation. */
  source?: string;
  /** The words to be spoken. */
  translation: string;
}

export interface ScriptSection {
  title: string;
  lines: ScriptLine[];
}

export interface Script {
  title: string;
  author?: string;
  language: string;
  sections: ScriptSection[];
}

/** What moves to the appendix, in the appendix's order. */
export const MOVED = ['note', 'reference', 'credit'] as const;

/** What a unit is, where it is not the work's running text. */
export type Apparatus =
  | (typeof MOVED)[number]
  | 'metadata'
  | 'attribute'
  | 'navigation'
  | 'contents'
  | 'page furniture'
  | 'watermark'
  | 'licence'
  | 'comment'
  | 'chart or diagram'
  | 'bare caption'
  | 'nothing to say';

export interface UnitFate {
  unit: string;
  fate: 'spoken' | 'moved' | 'left out';
  reason?: Apparatus;
  /** The text of a unit that is moved or left out. */
  text?: string;
  /** The note calls, raw links and page numbers taken out of a unit that is heard. */
  removed?: string[];
}

export interface ListeningReport {
  counts: { units: number; spoken: number; moved: number; leftOut: number };
  /** Every unit of the edition, in its order. */
  units: UnitFate[];
  /** Text that is in no unit, such as code, and so is not spoken. */
  outsideUnits: Exclusion[];
}

export function printScript({ sections }: Script): string {
  const printed = sections.map(({ lines }) => lines.map((line) => line.translation).join('\n\n'));
  return `${printed.join('\n\n\n')}\n`;
}
