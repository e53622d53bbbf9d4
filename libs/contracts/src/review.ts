import { z } from 'zod';
import { termSchema } from './editorial.js';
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

export const importResultSchema = z.object({
  language: z.string(),
  saved: z.number(),
  unchanged: z.number(),
  /** Units whose text a gate doubts. They are saved unless `refused`. */
  findings: z.array(z.object({ unit: z.string(), refused: z.boolean(), findings: z.array(findingSchema) })),
});
export type ImportResult = z.infer<typeof importResultSchema>;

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
