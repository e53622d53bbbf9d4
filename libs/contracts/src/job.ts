import * as z from 'zod';
import { GATES, type Finding, type GatePolicy, type Goal } from './findings.js';
import type { Production, Work } from './release.js';
import type { TASKS } from './job-request.js';
import type { PresetName, Role, StepName } from './presets.js';
import { JOB_STATUSES, TARGET_STATES } from './job-states.js';

/** US dollars a million tokens. */
export interface Price {
  input: number;
  output: number;
  cached?: number;
}

export interface ModelChoice {
  engine: string;
  model: string;
  baseUrl?: string | undefined;
  /** Absent where it is not known. */
  price?: Price | undefined;
  contextTokens?: number | undefined;
  concurrency?: number | undefined;
}

/** A request with every default settled. It holds no key. */
export interface JobSettings {
  to: string[];
  from?: string | undefined;
  task: (typeof TASKS)[number];
  goal: Goal;
  preset: PresetName;
  /** Those of the preset's steps, and the ones asked for, that this job's engines can do. */
  steps: StepName[];
  /** What was left out, and why. */
  skipped: string[];
  models: {
    translator: ModelChoice;
    fallback?: ModelChoice | undefined;
    candidates: ModelChoice[];
  } & Partial<Record<Role, ModelChoice>>;
  /** The hash of the glossary and profile that were given, which are stored beside the source. */
  editorial?: string | undefined;
  /** The hash of what the profile tells the models. A changed term redoes only its own units, so terms are not in it. */
  guidance?: string | undefined;
  sequential?: boolean | undefined;
  /** Set to take nothing from an earlier run: the state of memory when that was asked. */
  renewedAt?: string | undefined;
  /** The job whose stored replies this one runs on, with no call. */
  replayOf?: string | undefined;
  /** Set for a recording, and for nothing else. Empty leaves the choice to the worker. */
  speechEngines?: string[] | undefined;
  audioTrack?: string | undefined;
  subtitleTrack?: string | undefined;
  /** Puts the subtitles into the video too. */
  embed?: 'mux' | 'burn' | undefined;
  bilingual?: boolean | undefined;
  /** The output's format, where it is not the source's. */
  format?: string | undefined;
  textFirst?: boolean | undefined;
  section?: string | undefined;
  work?: Partial<Work> | undefined;
  /** What is made beyond the edition. Absent where nothing is. */
  production?: Production | undefined;
  webhooks?: string[] | undefined;
  /** Even a clean job waits for a person. */
  held?: boolean | undefined;
  /** Someone has set a budget, so nothing may be bought at an unknown price. */
  budgeted?: boolean | undefined;
  encoding?: string | undefined;
  gates?: GatePolicy | undefined;
}

export interface StoredFile {
  name: string;
  key: string;
  sha256: string;
  size: number;
}

export const estimateSchema = z.object({
  requests: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  usd: z.number().nullable(),
  seconds: z.number(),
});
export type Estimate = z.infer<typeof estimateSchema>;

/** What ingest learned about a job's source. */
export interface DocumentSummary {
  key: string;
  /** The file that translations are spliced into: the source, or what was built to stand in for it. */
  base: { name: string; key: string; encoding?: string | undefined };
  format: string;
  language: string;
  units: number;
  notices: string[];
  /** Its text comes from speech engines, and if `degraded`, some of those failed. */
  transcribed?: boolean;
  degraded?: boolean;
  /** Of the extraction gate. */
  findings: Finding[];
  estimate: Estimate;
}

/** Why a job is paused or has failed. `input` is for the user to mend; `fault` is not their doing. */
export const haltSchema = z.object({
  cause: z.enum(['hand', 'estimate', 'budget', 'credit', 'limit', 'sign-in', 'hours', 'input', 'fault']),
  message: z.string(),
  /** For `hours`, the one cause that a running job can have: when its wait ends. */
  until: z.string().optional(),
});
export type Halt = z.infer<typeof haltSchema>;

export interface JobRef {
  tenant: string;
  project: string;
  id: string;
}

export interface Job extends JobRef {
  settings: JobSettings;
  source: StoredFile;
  document: DocumentSummary | null;
  /** The key of its brief, once that is frozen. */
  brief: string | null;
  createdAt: string;
}

export const unitCountsSchema = z.object({
  translatable: z.number(),
  approved: z.number(),
  /** Among the approved: those with a doubt that no second opinion has cleared. */
  unverified: z.number(),
  rejected: z.number(),
  exported: z.number(),
});
export type UnitCounts = z.infer<typeof unitCountsSchema>;

export const artifactSchema = z.object({
  language: z.string(),
  name: z.string(),
  role: z.enum([
    'output',
    'report',
    'quarantine',
    'profile',
    'transcript',
    'words',
    'listening',
    'research',
    'media',
    'artwork',
    'post',
  ]),
  mediaType: z.string(),
  size: z.number(),
  sha256: z.string(),
});
export type Artifact = z.infer<typeof artifactSchema>;

/** A job as the API shows it. */
export const jobViewSchema = z.object({
  id: z.string(),
  project: z.string(),
  status: z.enum(JOB_STATUSES),
  halt: haltSchema.nullable(),
  source: z.string(),
  format: z.string().nullable(),
  from: z.string().nullable(),
  preset: z.string(),
  engine: z.string(),
  model: z.string(),
  notices: z.array(z.string()),
  task: z.string(),
  /** The chapters that it is of, unless it is of the whole work. */
  section: z.string().optional(),
  /** Its text comes from speech. Where `speechEngines` is empty, the worker chooses them. */
  transcribes: z.boolean().optional(),
  speechEngines: z.array(z.string()),
  degraded: z.boolean(),
  /** A long step beyond translation, and how far it is from 0 to 1. */
  activity: z.object({ name: z.string(), share: z.number() }).nullable(),
  /** It waits for a person even when it is clean. */
  held: z.boolean(),
  targets: z.array(z.object({ language: z.string(), state: z.enum(TARGET_STATES), units: unitCountsSchema })),
  units: unitCountsSchema,
  /** `usd` is null where the model's price is not known. */
  cost: z.object({ usd: z.number().nullable(), budget: z.number().nullable() }),
  estimate: estimateSchema.nullable(),
  secondsLeft: z.number().nullable(),
  artifacts: z.array(artifactSchema),
  traceId: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type JobView = z.infer<typeof jobViewSchema>;

export const jobPageSchema = z.object({ jobs: z.array(jobViewSchema), next: z.string().nullable() });
export type JobPage = z.infer<typeof jobPageSchema>;

export const findingSchema = z.object({
  gate: z.enum(GATES),
  code: z.string(),
  severity: z.enum(['hard', 'suspect', 'warning']),
  message: z.string(),
});

export const validationSchema = z.object({
  job: z.string(),
  valid: z.boolean(),
  editions: z.array(
    z.object({
      language: z.string(),
      valid: z.boolean(),
      published: z.boolean(),
      units: z.number(),
      /** Ids of units whose approved text the stored file does not hold. */
      absent: z.array(z.string()),
      findings: z.array(
        z.object({
          unit: z.string(),
          place: z.string(),
          verdict: z.string(),
          findings: z.array(findingSchema),
        }),
      ),
    }),
  ),
});
export type Validation = z.infer<typeof validationSchema>;

/** RFC 9457. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  detail: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;
