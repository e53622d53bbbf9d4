import * as z from 'zod';
import { termSchema } from './editorial.js';
import type { Finding } from './findings.js';
import { findingSchema } from './job.js';

/** A person's text for one unit. `revision` is that of the edit that they saw, or 0 if there was none. */
export const editRequestSchema = z.object({
  text: z.string().max(200_000),
  revision: z.int().nonnegative(),
  /** For a recording: what was really said. */
  heard: z.string().trim().min(1).max(2000).optional(),
});
export type EditRequest = z.infer<typeof editRequestSchema>;

export const editSchema = editRequestSchema.extend({ unit: z.int(), by: z.string(), at: z.string() });
export type Edit = z.infer<typeof editSchema>;

/** The id of the candidate that a person's edit becomes. */
export const editId = (revision: number) => `edit.${revision}`;
/** 0 for a candidate that is no edit. */
export const revisionIn = (id: string) => Number(/^edit\.(\d+)$/.exec(id)?.[1] ?? 0);

export const importResultSchema = z.object({
  language: z.string(),
  saved: z.number(),
  unchanged: z.number(),
  /** Of the unchanged units, those that have been edited since the file was exported. */
  outdated: z.array(z.string()),
  /** Units whose text a gate doubts. They are saved unless `refused`. */
  findings: z.array(z.object({ unit: z.string(), refused: z.boolean(), findings: z.array(findingSchema) })),
});
export type ImportResult = z.infer<typeof importResultSchema>;

export const outputOriginSchema = z.object({
  job: z.string(),
  language: z.string(),
  name: z.string(),
  /** When a person last corrected its text. */
  editedAt: z.string().nullable(),
});
export type OutputOrigin = z.infer<typeof outputOriginSchema>;

export const evaluationSchema = z.object({
  job: z.string(),
  language: z.string(),
  pairedBy: z.string(),
  /** This job first, then the earlier ones of the same source. */
  scores: z.array(
    z.object({
      job: z.string(),
      system: z.string(),
      preset: z.string(),
      chrF: z.number(),
      /** The share of this job's glossary terms, where they occur, that the text renders; null if none occurs. */
      glossary: z.number().nullable(),
    }),
  ),
});
export type Evaluation = z.infer<typeof evaluationSchema>;

const outcome = z.object({ verdict: z.string(), text: z.string(), findings: z.array(z.string()) }).nullable();

export const replaySchema = z.object({
  job: z.string(),
  replay: z.string(),
  editions: z.array(
    z.object({
      language: z.string(),
      sameBytes: z.boolean(),
      differences: z.array(z.object({ place: z.string(), before: outcome, after: outcome })),
    }),
  ),
});
export type Replay = z.infer<typeof replaySchema>;

export const glossaryReportSchema = z.object({
  job: z.string(),
  terms: z.array(termSchema.extend({ to: z.string(), uses: z.number(), followed: z.number() })),
});
export type GlossaryReport = z.infer<typeof glossaryReportSchema>;

/** A person may overrule any finding but these. */
export function breaksFile({ gate, code, severity }: Finding): boolean {
  return severity !== 'warning' && (gate === 'structure' || code === 'empty');
}

const findings = z.array(findingSchema);
const paging = {
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(500).default(50),
};

export const reviewQuerySchema = z.object({
  /** Flagged units, unless there is a search. */
  show: z.enum(['flagged', 'all']).optional(),
  /** In the source or the translation, in any letter case. */
  search: z.string().trim().max(500).optional(),
  ...paging,
});
export type ReviewQuery = Partial<z.output<typeof reviewQuerySchema>>;

export const textCheckRequestSchema = editRequestSchema.pick({ text: true });

/** `publishable` is false where the text would break the file. Other findings are the reviewer's to overrule. */
export const textCheckSchema = z.object({ findings, publishable: z.boolean() });
export type TextCheck = z.infer<typeof textCheckSchema>;

export const checkedEditSchema = editSchema.extend(textCheckSchema.shape);
export type CheckedEdit = z.infer<typeof checkedEditSchema>;

/** Texts hold inline markup as placeholders; `plainText(text, shown)` gives what a reader sees. */
const passage = z.object({
  index: z.int(),
  id: z.string(),
  start: z.number().optional(),
  end: z.number().optional(),
  source: z.string(),
  shown: z.record(z.string(), z.string()).optional(),
  /** The saved edit, or else the chosen candidate. */
  text: z.string(),
});

export const reviewUnitSchema = passage.extend({
  kind: z.string(),
  speaker: z.string().optional(),
  verdict: z.enum(['approved', 'unverified', 'rejected']),
  flagged: z.boolean(),
  before: passage.nullable(),
  after: passage.nullable(),
  /** The recommended one first. */
  candidates: z.array(
    z.object({
      id: z.string(),
      origin: z.string(),
      system: z.string().optional(),
      by: z.string().optional(),
      note: z.string().optional(),
      text: z.string(),
      findings,
    }),
  ),
  /** A candidate's id. Null if none could be published. */
  recommendation: z.string().nullable(),
  trail: z.array(z.string()),
  doubts: z.array(z.object({ heard: z.string(), alternatives: z.array(z.string()) })),
  edit: checkedEditSchema.nullable(),
});
export type ReviewUnit = z.infer<typeof reviewUnitSchema>;

export const reviewPageSchema = z.object({
  job: z.string(),
  from: z.string(),
  language: z.string(),
  /** The source can be played. */
  recording: z.boolean(),
  /** On the document as a whole. */
  findings,
  counts: z.object({
    units: z.number(),
    flagged: z.number(),
    /** Flagged units with no edit. */
    open: z.number(),
    /** Rejected units with no edit. They stop the edition. */
    blocking: z.number(),
    edited: z.number(),
    /** Edits that the last edition does not have. */
    unpublished: z.number(),
  }),
  /** How many units the query finds, and the offset of the next page. */
  total: z.number(),
  next: z.number().nullable(),
  units: z.array(reviewUnitSchema),
});
export type ReviewPage = z.infer<typeof reviewPageSchema>;

export const acceptRequestSchema = editRequestSchema.pick({ revision: true });
export const rejectRequestSchema = z.object({ reason: z.string().trim().max(500).optional() });

export const approvedQuerySchema = z.object(paging);

/** In the source's order. Batches end in any order, so earlier pages grow while a job runs. */
export const approvedPageSchema = z.object({
  total: z.number(),
  next: z.number().nullable(),
  units: z.array(passage),
});
export type ApprovedPage = z.infer<typeof approvedPageSchema>;
