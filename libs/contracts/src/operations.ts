import * as z from 'zod';

export const SPENDING_GROUPS = ['job', 'stage', 'model', 'project', 'month'] as const;

export const spendingQuerySchema = z.object({
  by: z.enum(SPENDING_GROUPS).default('job'),
  project: z.string().optional(),
  job: z.string().optional(),
  month: z
    .string()
    .regex(/^\d{4}-\d\d$/, 'must look like 2027-01')
    .optional(),
});
export type SpendingQuery = z.input<typeof spendingQuerySchema>;

export const spendingSchema = z.object({
  by: z.enum(SPENDING_GROUPS),
  rows: z.array(
    z.object({
      name: z.string(),
      /** By job only: the name of its file, or null once the job is deleted. */
      source: z.string().nullable().optional(),
      calls: z.number(),
      inputTokens: z.number(),
      outputTokens: z.number(),
      usd: z.number(),
      /** Calls to a model with no known price, which `usd` leaves out. */
      unpriced: z.number(),
    }),
  ),
});
export type SpendingReport = z.infer<typeof spendingSchema>;

const span = z.object({ start: z.string().nullable(), end: z.string().nullable() });

/** What a job has done, oldest first. Steps of one kind are one line, with a bar for each of the first few hundred. */
export const historySchema = z.object({
  job: z.string(),
  traceId: z.string(),
  lines: z.array(
    span.extend({
      service: z.string(),
      subject: z.string(),
      steps: z.number(),
      done: z.number(),
      error: z.string().nullable(),
      spans: z.array(span),
    }),
  ),
});
export type History = z.infer<typeof historySchema>;

export const failedStepsSchema = z.object({
  steps: z.array(
    z.object({ job: z.string(), step: z.string(), attempts: z.number(), error: z.string(), at: z.string() }),
  ),
});
export type FailedSteps = z.infer<typeof failedStepsSchema>;
