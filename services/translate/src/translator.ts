import type { Brief, Candidate, Document, Finding, ModelChoice } from '#contracts';
import type { Step } from '#runtime';

/** Some units of a document, to be put into one language. */
export interface Assignment {
  step: Step;
  model: ModelChoice;
  document: Document & { language: string };
  brief: Brief;
  to: string;
  units: readonly number[];
  attempt: number;
  /** In a sequential job: how the batch before this one came out. */
  preceding?: { story: string | undefined; translations: string[] } | undefined;
  /** For a repair, which is always of one unit: the text that was turned down, and why. */
  turnedDown?: { text: string; findings: readonly Finding[] };
}

export type Rendering = Pick<Candidate, 'text' | 'fault' | 'prompt' | 'call' | 'system'>;

export interface Translator {
  /** One rendering for each unit, in order. */
  translate(assignment: Assignment): Promise<Rendering[]>;
}
