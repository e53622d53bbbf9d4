import { blocks, type Candidate, type Finding, type Verdict } from '#contracts';
import { chrF } from '#quality/choice/index';
import type { Draft } from '#runtime';
import type { Assessment } from './assess.js';

/** A repair is a small call, and a model that fails one in three of them should still finish a film. */
const MOST_TRIES = 6;
/** Two translations of one line share more than this; a line and its neighbour rarely do. */
const SAME_LINE_CHRF = 45;
/** When this many units of a batch are all still broken after a repair, more repairs would only cost money. */
const HOPELESS_UNITS = 8;

const isHard = ({ severity }: Finding) => severity === 'hard';
const isShift = ({ code }: Finding) => code === 'misaligned';

/** A unit repaired alone cannot have been shifted, so the same doubt weighs less on it. */
export function penalty({ origin }: Candidate, findings: readonly Finding[]): number {
  const weight = (finding: Finding) =>
    isHard(finding) ? 1000 : !blocks(finding) ? 1 : isShift(finding) && origin !== 'repair' ? 100 : 10;
  return findings.reduce((sum, finding) => sum + weight(finding), 0);
}

/** Another model's translation with the same trait shows that the trait comes from the source. */
function secondOpinionClears(
  best: Candidate,
  candidates: readonly Candidate[],
  findings: Verdict['findings'],
): boolean {
  const others = candidates.filter(({ system, id }) => system !== best.system && !findings[id]!.some(isHard));
  const shared = (code: string) =>
    others.some(({ id }) => findings[id]!.some((finding) => finding.code === code));
  return findings[best.id]!.filter(blocks).every(({ code }) => shared(code));
}

function judgeUnit(
  { unit, candidates, verdict }: Draft,
  findings: Verdict['findings'],
  giveUp: boolean,
): Verdict {
  const cost = (candidate: Candidate) => penalty(candidate, findings[candidate.id]!);
  const best = candidates.reduce((a, b) => (cost(b) <= cost(a) ? b : a));
  const open = findings[best.id]!.filter(blocks);
  const tries = verdict?.tries ?? 0;
  const settled = (state: Verdict['state']): Verdict => ({
    ...verdict,
    unit,
    state,
    choice: best.id,
    findings,
    tries,
  });
  const repair = { ...settled('repair'), tries: tries + 1 };
  const mayRepair = tries < MOST_TRIES && !giveUp;

  if (open.some(isHard)) return mayRepair ? repair : settled('rejected');
  // An earlier job has already done what could be done about its doubts.
  if (best.origin === 'memory') return settled(best.verified ? 'approved' : 'unverified');
  if (open.length === 0 || secondOpinionClears(best, candidates, findings)) return settled('approved');
  const repaired = candidates.some(({ origin, id }) => origin === 'repair' && !findings[id]!.some(isHard));
  return mayRepair && !repaired ? repair : settled('unverified');
}

const NEXT_TO_SHIFT: Finding = {
  gate: 'meaning',
  code: 'misaligned',
  severity: 'suspect',
  message: 'The line beside this one was out of step with its source, so this one may be too.',
};

/** Whether a doubt about alignment proved right: translated alone, the unit came out as something else. */
function shiftConfirmed(
  { candidates }: Draft,
  findings: Verdict['findings'],
  fresh: Map<string, Finding[]>,
): boolean {
  const [first] = candidates;
  const repair = candidates.find(
    ({ id, origin }) => origin === 'repair' && fresh.get(id)?.some(isHard) === false,
  );
  if (!first?.text || !repair || !findings[first.id]!.some(isShift)) return false;
  const likeness = Math.min(chrF([repair.text], [first.text]), chrF([first.text], [repair.text]));
  return likeness < SAME_LINE_CHRF;
}

/** The verdicts that a batch's new candidates lead to. Pure. */
export function judge(drafts: readonly Draft[], assessment: Assessment): Verdict[] {
  const findings = drafts.map((draft, i) => ({
    ...draft.verdict?.findings,
    ...Object.fromEntries(assessment[i]!),
  }));
  const confirmed = drafts.map((draft, i) => shiftConfirmed(draft, findings[i]!, assessment[i]!));
  const written = drafts.filter(({ candidates }) => candidates[0]!.origin === 'translation');
  const broken = (draft: Draft) =>
    Object.values(findings[draft.unit - drafts[0]!.unit]!).every((each) => each.some(isHard));
  const giveUp = written.length >= HOPELESS_UNITS && written.every((draft) => draft.verdict && broken(draft));

  return drafts.flatMap((draft, i) => {
    // The gates may see only the middle of a shift. Repair follows it outward until the lines agree again.
    const neverRepaired = draft.candidates.every(({ origin }) => origin === 'translation');
    const reached = neverRepaired && (confirmed[i - 1] === true || confirmed[i + 1] === true);
    if (reached)
      for (const { id } of draft.candidates) findings[i]![id] = [...findings[i]![id]!, NEXT_TO_SHIFT];
    return reached || assessment[i]!.size > 0 ? judgeUnit(draft, findings[i]!, giveUp) : [];
  });
}
