import type { Finding, GatePolicy } from '#contracts';

const TOLERANCE = { relaxed: 1.35, normal: 1, strict: 0.8 };

export function toleranceOf(policy: GatePolicy | undefined): number {
  return TOLERANCE[policy?.sensitivity ?? 'normal'];
}

/** Gives findings the severities that a project has chosen. Hard findings stay as they are. */
export function applyPolicy(findings: readonly Finding[], policy: GatePolicy | undefined): Finding[] {
  return findings.flatMap((finding) => {
    if (finding.severity === 'hard') return [finding];
    const chosen = policy?.findings?.[finding.code] ?? finding.severity;
    if (chosen === 'off') return [];
    return [{ ...finding, severity: chosen === 'warning' && policy?.warningsBlock ? 'suspect' : chosen }];
  });
}
