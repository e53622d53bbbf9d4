import {
  blocks,
  GATES,
  isHard,
  totalUsd,
  type Finding,
  type GateId,
  type Job,
  type Manifest,
  type ManifestUnit,
} from '#contracts';
import type { Spending } from '#runtime';
import type { StoredArtifact } from '../artifacts.js';
import { normsOf } from './subtitle-tables.js';

/** All that a report is made from. */
export interface Outcome {
  job: Job;
  manifest: Manifest;
  published: boolean;
  exported: number;
  /** On the written file. */
  findings: Finding[];
  edition: StoredArtifact;
  spending: Spending[];
  seconds: number;
}

export const wasRepaired = ({ origin, others = [] }: ManifestUnit) =>
  origin === 'repair' || others.some((other) => other.origin === 'repair');

function gateScore(gate: GateId, units: readonly ManifestUnit[], onTheWhole: readonly Finding[]) {
  const own = (findings: readonly Finding[]) => findings.filter((finding) => finding.gate === gate);
  const count = (test: (unit: ManifestUnit) => boolean) => units.filter(test).length;
  const whole = own(onTheWhole);
  const failed =
    whole.filter(blocks).length +
    count((unit) => unit.verdict === 'rejected' && own(unit.findings).some(isHard));
  const doubts = count((unit) => unit.verdict === 'unverified' && own(unit.findings).some(blocks));
  const raised = (unit: ManifestUnit) =>
    [unit, ...(unit.others ?? [])].some(({ findings }) => own(findings).some(blocks));
  return {
    gate,
    result: failed > 0 ? 'failed' : doubts > 0 ? 'doubts' : 'passed',
    /** Units that the gate stopped at some point, and that ended approved. */
    settled: count((unit) => unit.verdict === 'approved' && raised(unit)),
    open: failed + doubts,
    warnings: [...whole, ...units.flatMap((unit) => own(unit.findings))].filter((finding) => !blocks(finding))
      .length,
  };
}

export function scorecardOf({
  job,
  manifest,
  published,
  exported,
  findings,
  edition,
  spending,
  seconds,
}: Outcome) {
  const { units } = manifest;
  const count = (verdict: ManifestUnit['verdict']) => units.filter((unit) => unit.verdict === verdict).length;
  const total = (field: 'calls' | 'inputTokens' | 'outputTokens') =>
    spending.reduce((sum, row) => sum + row[field], 0);
  const onTheWhole = [...manifest.findings, ...findings];
  return {
    job: job.id,
    source: manifest.source,
    from: manifest.from,
    to: manifest.to,
    preset: job.settings.preset,
    reviewedBy: manifest.reviewedBy,
    verdict: published ? 'published' : 'withheld',
    file: { name: edition.name, sha256: edition.sha256 },
    units: {
      translatable: units.length,
      approved: units.length - count('rejected'),
      exported,
      unverified: count('unverified'),
      rejected: count('rejected'),
      repaired: units.filter((unit) => unit.verdict === 'approved' && wasRepaired(unit)).length,
      reused: units.filter(({ origin }) => origin === 'memory').length,
    },
    gates: GATES.map((gate) => gateScore(gate, units, onTheWhole)),
    findings: onTheWhole,
    norms: normsOf(manifest),
    notices: manifest.notices,
    /** Of the whole job, all its languages included. */
    cost: {
      calls: total('calls'),
      inputTokens: total('inputTokens'),
      outputTokens: total('outputTokens'),
      usd: totalUsd(spending),
      byStage: spending,
    },
    seconds: Math.round(seconds * 10) / 10,
  };
}

export type Scorecard = ReturnType<typeof scorecardOf>;
