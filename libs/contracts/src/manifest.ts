import type { Exclusion, Mend, UnitKind } from './document.js';
import type { Finding, Goal, ReplyFault } from './findings.js';

/** One engine's text for one unit. Only `translate` writes these. */
export interface Candidate {
  unit: number;
  /** Unique for its unit. */
  id: string;
  round: number;
  /** `kept`: the unit has no words to translate. `memory`: reused from an earlier job. */
  origin: 'translation' | 'repair' | 'polish' | 'condense' | 'person' | 'memory' | 'kept';
  text: string;
  fault?: ReplyFault | undefined;
  /** Engine and model, as `engine:model`. */
  system?: string | undefined;
  /** The prompt's name and version. */
  prompt?: string | undefined;
  /** The hash under which the provider's reply is stored. */
  call?: string | undefined;
  /** For `memory`: whether the earlier job published it with no open doubt. */
  verified?: boolean | undefined;
  /** For `polish`: what kind of change it is, and a translator's note. */
  change?: string | undefined;
  note?: string | undefined;
  /** For `person`: who. */
  by?: string | undefined;
  /** For `person`, in a recording: what was really said. */
  heard?: string | undefined;
  /** In a sequential job, on a batch's last unit: the story so far. */
  story?: string | undefined;
}

export type VerdictState = 'approved' | 'unverified' | 'repair' | 'rejected';

/** What `review` made of a unit's candidates. */
export interface Verdict {
  unit: number;
  state: VerdictState;
  /** The id of the best candidate. */
  choice: string;
  /** By candidate id. */
  findings: Record<string, Finding[]>;
  /** The candidates that the auditor or the adjudicator has passed. */
  passed?: string[] | undefined;
  /** Repairs asked for since a person last stepped in. */
  tries: number;
  /** Each step beyond plain approval, with its reason. */
  trail?: string[] | undefined;
}

export type JudgedCandidate = Omit<Candidate, 'unit'> & { findings: Finding[] };

export interface ManifestUnit extends JudgedCandidate {
  /** The unit's id. */
  unit: string;
  checksum: string;
  source: string;
  kind: UnitKind;
  /** Where the file declares one for this unit. */
  language?: string | undefined;
  start?: number | undefined;
  end?: number | undefined;
  /** The later end that fitting gave it. */
  fittedEnd?: number | undefined;
  verdict: Exclude<VerdictState, 'repair'>;
  trail?: string[] | undefined;
  /** The candidates that lost, as evidence. */
  others?: JudgedCandidate[] | undefined;
}

/** Traces every unit to its source, model, prompt, findings and verdict. `publish` takes nothing else. */
export interface Manifest {
  version: 1;
  job: string;
  source: { name: string; sha256: string };
  from: string;
  to: string;
  goal: Goal;
  /** True only if every unit is approved or unverified, and no finding on the whole blocks. */
  complete: boolean;
  /** Set where the job was told to wait for a person, and none has published it yet. */
  held?: boolean | undefined;
  /** The person who published this edition. */
  reviewedBy?: string | undefined;
  /** Findings on the document as a whole. */
  findings: Finding[];
  exclusions: Exclusion[];
  mends: Mend[];
  notices: string[];
  units: ManifestUnit[];
}
