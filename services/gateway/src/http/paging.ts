import * as z from 'zod';

/** For lists that run newest first. `after` is the `next` of the page before. */
export const pageQuery = z.object({
  after: z
    .string()
    .regex(/^\d{1,18}$/)
    .optional(),
  limit: z.coerce.number().int().min(1).max(500).default(50),
});
export type PageQuery = z.infer<typeof pageQuery>;
