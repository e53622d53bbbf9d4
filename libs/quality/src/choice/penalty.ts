import type { Finding } from '#contracts';

/** Findings that name the very thing to put right, so that no second opinion clears them. */
export const isDefinite = ({ code }: Finding) =>
  ['audit', 'continuity', 'adjudicated', 'glossary', 'drift', 'profile'].includes(code);

/** What a candidate's findings count against it. `alone`: it was written by itself, so it cannot have been shifted. */
export function penaltyOf(findings: readonly Finding[], { alone = false } = {}): number {
  const weight = (finding: Finding) => {
    if (finding.severity === 'hard') return 1000;
    // A warning on style or spacing is no reason to overrule the engines' consensus.
    if (finding.severity === 'warning') return finding.code === 'unaudited' ? 5 : 0;
    return finding.code === 'misaligned' && !alone ? 100 : isDefinite(finding) ? 50 : 10;
  };
  return findings.reduce((sum, finding) => sum + weight(finding), 0);
}
