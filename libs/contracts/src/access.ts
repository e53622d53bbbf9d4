import * as z from 'zod';
import { nameSchema } from './job-request.js';
import { estimateSchema, findingSchema } from './job.js';
import { KEY_ROLES } from './roles.js';

const role = z.enum(KEY_ROLES, `must be one of ${KEY_ROLES.join(', ')}`);

export const keyRequestSchema = z.object({
  /** Decisions are signed with it. */
  name: nameSchema,
  role: role.default('submit'),
  tenant: nameSchema.optional(),
});
export type KeyRequest = z.input<typeof keyRequestSchema>;

export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  tenant: z.string(),
  role,
  createdAt: z.string(),
  revokedAt: z.string().nullable(),
});
export type Key = z.infer<typeof keySchema>;

/** Only its hash is stored, so `key` is shown this once. */
export const newKeySchema = keySchema.extend({ key: z.string() });
export type NewKey = z.infer<typeof newKeySchema>;

export const signInSchema = z.object({ key: z.string().trim().min(1).max(500) });

export const sessionSchema = z.object({
  keyNeeded: z.boolean(),
  /** Null until the caller signs in. */
  user: z.object({ name: z.string(), tenant: z.string(), role }).nullable(),
});
export type SessionView = z.infer<typeof sessionSchema>;

export const decisionSchema = z.object({
  action: z.string(),
  by: z.string(),
  /** The id of the key that was used, if one was. */
  key: z.string().nullable(),
  at: z.string(),
  project: z.string().nullable(),
  job: z.string().nullable(),
  detail: z.record(z.string(), z.unknown()),
});
export type Decision = z.infer<typeof decisionSchema>;

export const decisionPageSchema = z.object({
  decisions: z.array(decisionSchema),
  next: z.string().nullable(),
});
export type DecisionPage = z.infer<typeof decisionPageSchema>;

const engineKind = z.enum(['chat', 'apertium', 'speech']);

export const engineSchema = z.object({
  kind: engineKind,
  id: z.string(),
  /** Set up, as far as settings and installed programs show. Only a test proves it. */
  ready: z.boolean(),
  /** A job that names no engine uses it. */
  isDefault: z.boolean(),
  model: z.string().nullable(),
  /** Apertium's installed directions, such as eng-spa. */
  pairs: z.array(z.string()),
  /** What would make it ready. */
  advice: z.string().nullable(),
});
export type Engine = z.infer<typeof engineSchema>;

export const engineTestRequestSchema = z.object({
  kind: engineKind,
  id: z.string().max(100),
  model: z.string().max(200).optional(),
});
export type EngineTestRequest = z.infer<typeof engineTestRequestSchema>;

export const engineTestSchema = z.object({ ok: z.boolean(), detail: z.string(), ms: z.number() });
export type EngineTest = z.infer<typeof engineTestSchema>;

export const projectListSchema = z.object({
  projects: z.array(z.object({ name: z.string(), jobs: z.number() })),
});
export type ProjectList = z.infer<typeof projectListSchema>;

/** What a file holds, and what a job on it would take. */
export const previewSchema = z.object({
  source: z.string(),
  format: z.string(),
  language: z.string().nullable(),
  title: z.string().optional(),
  encoding: z.string().optional(),
  engine: z.string(),
  model: z.string(),
  preset: z.string(),
  to: z.array(z.string()),
  unitCount: z.number(),
  words: z.number(),
  tokens: z.number(),
  chapters: z.array(
    z.object({ number: z.number(), title: z.string(), units: z.number(), words: z.number() }),
  ),
  notices: z.array(z.string()),
  /** The first of them. */
  units: z.array(
    z.object({ id: z.string(), text: z.string(), start: z.number().optional(), end: z.number().optional() }),
  ),
  estimate: estimateSchema,
});
export type PreviewView = z.infer<typeof previewSchema>;

/** The gates, on anybody's translation. */
export const checkReportSchema = z.object({
  from: z.string(),
  to: z.string(),
  method: z.string(),
  evidence: z.string(),
  pairs: z.number(),
  hard: z.number(),
  suspect: z.number(),
  warnings: z.number(),
  findings: z.array(
    z.object({ place: z.string(), source: z.string(), target: z.string(), findings: z.array(findingSchema) }),
  ),
});
export type CheckReport = z.infer<typeof checkReportSchema>;

export const countSchema = z.object({ count: z.number() });
