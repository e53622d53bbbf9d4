export const PRESET_NAMES = ['fast', 'standard', 'thorough'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const ROLES = ['director', 'glossary', 'auditor', 'polisher', 'adjudicator', 'researcher'] as const;
export type Role = (typeof ROLES)[number];

/** The steps that a preset adds to translation, gates and repair, each with the role that does it. */
export const STEP_ROLES = {
  style: 'director',
  glossary: 'glossary',
  audit: 'auditor',
  drift: 'auditor',
  polish: 'polisher',
  condense: 'polisher',
} as const satisfies Record<string, Role>;
export type StepName = keyof typeof STEP_ROLES | 'candidates' | 'fit';

export const PRESETS: Record<PresetName, readonly StepName[]> = {
  fast: [],
  standard: ['style', 'glossary', 'audit', 'drift'],
  thorough: ['style', 'glossary', 'audit', 'drift', 'candidates', 'polish', 'fit', 'condense'],
};
