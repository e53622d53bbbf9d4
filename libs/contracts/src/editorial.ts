import * as z from 'zod';
import { gatePolicySchema } from './job-request.js';

export const TERM_STATUSES = ['pending', 'approved', 'rejected'] as const;
export type TermStatus = (typeof TERM_STATUSES)[number];

const short = z.coerce.string().trim().min(1).max(500);

export const termSchema = z.object({
  source: short,
  target: short,
  /** The language of `target`. Without one, the term holds for every language. */
  to: z.string().optional(),
  /** `character`, `place`, `name` or `term`. */
  kind: short.optional(),
  gender: short.optional(),
  /** A character's voice, or a term's domain and meaning. */
  note: short.optional(),
  aliases: z.array(short).optional(),
});
export type Term = z.infer<typeof termSchema>;

export const listedTermSchema = termSchema.extend({ status: z.enum(TERM_STATUSES).default('approved') });
export type ListedTerm = z.infer<typeof listedTermSchema>;

const sentences = z.array(z.string().max(2000)).max(200).default([]);

/** A profile may come from someone else, so it cannot say where text is sent or what is spent. */
const PROFILE_FLAGS = [
  'from',
  'to',
  'goal',
  'preset',
  'format',
  'bilingual',
  'fit',
  'sequential',
  'review',
  'listen',
  'narrate',
  'video',
] as const;

/** All that is particular to one book or series. */
export const profileSchema = z.strictObject({
  description: z.string().optional(),
  /** The name of a profile that this one adds to. */
  extends: z.string().optional(),
  /** Defaults for a job's flags. */
  defaults: z
    .partialRecord(z.enum(PROFILE_FLAGS), z.union([z.string(), z.boolean(), z.array(z.string())]))
    .default({}),
  policy: gatePolicySchema.optional(),
  /** How far to modernise, or to go in another goal within one language. */
  extent: z.string().max(2000).optional(),
  /** Who addresses whom how. */
  address: sentences,
  /** How each character speaks. */
  voices: z.record(z.string(), z.string().max(2000)).default({}),
  /** Phrases that a translation should not hold. */
  detectors: z
    .array(
      z.strictObject({
        avoid: z.array(short).min(1),
        message: short,
        severity: z.enum(['suspect', 'warning']).default('suspect'),
      }),
    )
    .default([]),
  /** What the auditor also looks for. */
  audit: sentences,
  /** Added to the prompts. */
  prompt: z.string().max(20_000).default(''),
  terms: z.array(listedTermSchema).max(100_000).default([]),
});
export type Profile = z.infer<typeof profileSchema>;

/** What the user gave a job beside its source. */
export interface Editorial {
  glossary: Term[];
  profile: Profile;
  /** The user's own research, as Markdown. */
  dossier?: string | undefined;
  /** A picture, in base64. */
  cover?: string | undefined;
}

export interface BriefTerm extends Term {
  /** Found by the glossary step, and not given or approved by a person. */
  discovered?: boolean | undefined;
  /** From the job's own glossary file or profile. */
  given?: boolean | undefined;
}

export interface LanguageBrief {
  style: string;
  /** From the profile and accepted proposals. They outrank the style guide. */
  rules: string[];
  terms: BriefTerm[];
  /** By unit: a near match from memory. */
  hints: Record<number, { source: string; target: string }>;
  /** Each engine's record, from 0 to 1. */
  weights: Record<string, number>;
}

/** What every translator and reviewer of a job works from. It is frozen before the first batch. */
export interface Brief {
  /** In order. `checksum` is that of the unit `first`, by which an edited source finds the scene again. */
  scenes: { first: number; checksum: string; line: string }[];
  languages: Record<string, LanguageBrief>;
  detectors: Profile['detectors'];
  audit: string[];
  notices: string[];
}

export const projectTermSchema = listedTermSchema.extend({
  from: z.string(),
  to: z.string(),
  job: z.string().nullable(),
});
export type ProjectTerm = z.infer<typeof projectTermSchema>;

export const memoryEntrySchema = z.object({
  from: z.string(),
  to: z.string(),
  source: z.string(),
  target: z.string(),
  origin: z.enum(['job', 'correction', 'import']),
  job: z.string().nullable(),
});
export type MemoryEntry = z.infer<typeof memoryEntrySchema>;

/** A correction that keeps coming back. It takes effect only when a person accepts it. */
export const proposalSchema = z.object({
  id: z.string(),
  from: z.string(),
  to: z.string(),
  status: z.enum(TERM_STATUSES),
  times: z.number(),
  /** The sentence that prompts would get. */
  rule: z.string(),
  /** Set where the change belongs in the glossary instead. */
  term: termSchema.optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;
