import { jsonField, parseInput, type Settings } from '#contracts';
import * as z from 'zod';

const most = z.int().positive().optional();
const span = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d-(([01]\d|2[0-3]):[0-5]\d|24:00)$/, 'must look like 22:00-06:00');

const providerLimits = z.strictObject({
  inFlight: most,
  requestsPerMinute: most,
  tokensPerMinute: most,
  /** In UTC. `cheap` is outside the peak of a provider that prices by the hour. */
  hours: z.union([z.enum(['any', 'cheap']), span, z.array(span).min(1)]).optional(),
});
export type ProviderLimits = z.infer<typeof providerLimits>;

const schema = z.object({
  limits: jsonField(
    z.strictObject({
      inFlight: most,
      stages: z.record(z.string(), z.int().positive()).default({}),
      providers: z.record(z.string(), providerLimits).default({}),
    }),
  ),
  monthlyBudget: z.coerce.number().nonnegative().optional(),
  projects: jsonField(
    z.record(z.string(), z.looseObject({ monthlyBudget: z.number().nonnegative().optional() })),
  ),
});
export type Limits = z.infer<typeof schema>;

const parsed = new WeakMap<Settings, Limits>();

/** The limits that all workers share. Every worker must be given the same. */
export function limitsOf(settings: Settings): Limits {
  const given = {
    limits: settings.DRAGOMAN_LIMITS ?? {},
    monthlyBudget: settings.DRAGOMAN_MONTHLY_BUDGET,
    projects: settings.DRAGOMAN_PROJECTS ?? {},
  };
  if (!parsed.has(settings)) parsed.set(settings, parseInput(schema, given));
  return parsed.get(settings)!;
}

export function monthlyBudgetOf(project: string, settings: Settings): number | undefined {
  const { projects, monthlyBudget } = limitsOf(settings);
  return projects[project]?.monthlyBudget ?? monthlyBudget;
}
