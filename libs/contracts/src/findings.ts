export const GATES = [
  'extraction',
  'segmentation',
  'hygiene',
  'language',
  'entities',
  'meaning',
  'structure',
  'typography',
  'metadata',
  'artifact',
] as const;
export type GateId = (typeof GATES)[number];

/** hard: never published without a person. suspect: sent to repair. warning: only reported. */
export type Severity = 'hard' | 'suspect' | 'warning';

export interface Finding {
  gate: GateId;
  /** A stable name for the kind of fault, such as `number-changed`. */
  code: string;
  severity: Severity;
  /** One plain sentence, read by people and by the model that repairs the unit. */
  message: string;
}

const finding =
  (severity: Severity) =>
  (gate: GateId, code: string, message: string): Finding => ({ gate, code, severity, message });

export const hard = finding('hard');
export const suspect = finding('suspect');
export const warning = finding('warning');

/** Why an engine's reply held no usable text for a unit. */
export type ReplyFault = 'missing' | 'cut-off' | 'refused' | 'garbled';

export const GOALS = ['translate', 'modernise', 'explain', 'polish'] as const;
export type Goal = (typeof GOALS)[number];

/** A project's adjustments. Hard findings cannot be relaxed. */
export interface GatePolicy {
  sensitivity?: 'relaxed' | 'normal' | 'strict';
  /** Another severity for a suspect finding or a warning, by its code. */
  findings?: Record<string, Severity | 'off'>;
  warningsBlock?: boolean;
}

export const isHard = ({ severity }: Finding) => severity === 'hard';

export function blocks(finding: Finding): boolean {
  return finding.severity !== 'warning';
}
