import { gatePolicySchema, jsonField, parseInput, type GatePolicy, type Settings } from '#contracts';
import * as z from 'zod';

const policies = z.object({
  gates: jsonField(gatePolicySchema).optional(),
  projects: jsonField(z.record(z.string(), z.looseObject({ gates: gatePolicySchema.optional() }))).optional(),
});

/** The `gates` setting, with a project's own on top. */
export function gatePolicyOf(project: string | undefined, settings: Settings): GatePolicy | undefined {
  const { gates, projects } = parseInput(policies, {
    gates: settings.DRAGOMAN_GATES,
    projects: settings.DRAGOMAN_PROJECTS,
  });
  const own = projects?.[project ?? 'default']?.gates;
  return own ? { ...gates, ...own, findings: { ...gates?.findings, ...own.findings } } : gates;
}
