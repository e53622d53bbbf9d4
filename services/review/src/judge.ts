import { blocks, breaksFile, isHard, suspect, type Candidate, type Finding, type Verdict } from '#contracts';
import { chooseCandidates, chrF, isDefinite, penaltyOf, type Weights } from '#quality/choice/index';
import type { Draft } from '#runtime';
import type { Assessment } from './assess.js';

/** A repair is a small call, and a model that fails one in three of them should still finish a film. */
const MOST_TRIES = 6;
/** Two translations of one line share more than this; a line and its neighbour rarely do. */
const SAME_LINE_CHRF = 45;
/** When this many units of a batch are all still broken after a repair, more repairs would only cost money. */
const HOPELESS_UNITS = 8;

const isShift = ({ code }: Finding) => code === 'misaligned';
const isOffGlossary = ({ code }: Finding) => code === 'glossary';
const penalty = ({ origin }: Candidate, findings: readonly Finding[]) =>
  penaltyOf(findings, { alone: origin === 'repair' });

/** The auditor's pass clears a doubt. So does another model's translation with the same trait, which shows that it comes from the source. */
function isCleared(best: Candidate, { candidates }: Draft, { findings, passed }: Verdict): boolean {
  const open = findings[best.id]!.filter(blocks);
  if (open.some(isDefinite)) return false;
  const others = candidates.filter(({ system, id }) => system !== best.system && !findings[id]!.some(isHard));
  const shared = ({ code }: Finding) =>
    others.some(({ id }) => findings[id]!.some((finding) => finding.code === code));
  const shifted = open.some(isShift) && best.origin !== 'repair';
  return open.every(shared) || (!shifted && passed?.includes(best.id) === true);
}

function stateOf(draft: Draft, verdict: Verdict, giveUp: boolean): Verdict['state'] {
  const { findings, tries, choice } = verdict;
  const best = draft.candidates.find(({ id }) => id === choice)!;
  const open = findings[choice]!.filter(blocks);
  const mayRepair = tries < MOST_TRIES && !giveUp;
  if (best.origin === 'person' || best.by) {
    // A person may overrule any finding, but cannot make a broken file whole.
    if (open.some(breaksFile)) return 'rejected';
    // Whoever wrote a remembered text may not have seen this job's glossary.
    return best.origin === 'memory' && open.some(isOffGlossary) ? 'unverified' : 'approved';
  }
  if (open.some(isHard)) return mayRepair ? 'repair' : 'rejected';
  // An earlier job has already done what could be done about its doubts.
  if (best.origin === 'memory') return best.verified ? 'approved' : 'unverified';
  if (open.length === 0)
    return findings[choice]!.some(({ code }) => code === 'unaudited') ? 'unverified' : 'approved';
  const repairs = draft.candidates.filter(
    ({ origin, id }) => origin === 'repair' && !findings[id]!.some(isHard),
  ).length;
  if (mayRepair && repairs < (open.some(isOffGlossary) ? 2 : 1)) return 'repair';
  return isCleared(best, draft, verdict) ? 'approved' : 'unverified';
}

/** A person's latest text; else the least faulted, where a new one wins a tie and an older rival does not. */
function laterChoice({ candidates, verdict }: Draft, findings: Verdict['findings']): string {
  const persons = candidates.findLast(({ origin }) => origin === 'person');
  // A polish that the auditor finds clumsy is no gain.
  const clumsy = ({ id, origin }: Candidate) =>
    Number(origin === 'polish' && findings[id]!.some(({ code }) => code === 'style'));
  const rank = (candidate: Candidate) =>
    penalty(candidate, findings[candidate.id]!) +
    clumsy(candidate) +
    (!verdict!.findings[candidate.id] ? 0 : candidate.id === verdict!.choice ? 0.1 : 0.2);
  return (persons ?? candidates.reduce((a, b) => (rank(b) <= rank(a) ? b : a))).id;
}

const NEXT_TO_SHIFT = suspect(
  'meaning',
  'misaligned',
  'The line beside this one was out of step with its source, so this one may be too.',
);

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
  return Math.min(chrF(repair.text, first.text), chrF(first.text, repair.text)) < SAME_LINE_CHRF;
}

/** The verdicts that a batch's new candidates lead to. Pure. */
export function judge(drafts: readonly Draft[], assessment: Assessment, weights: Weights = {}): Verdict[] {
  const findings = drafts.map((draft, i) => ({
    ...draft.verdict?.findings,
    ...Object.fromEntries(assessment[i]!.fresh),
  }));
  const confirmed = drafts.map((draft, i) => shiftConfirmed(draft, findings[i]!, assessment[i]!.fresh));
  const written = drafts.flatMap((draft, i) => (draft.candidates[0]!.origin === 'translation' ? i : []));
  const stillBroken = (i: number) =>
    drafts[i]!.verdict && Object.values(findings[i]!).every((each) => each.some(isHard));
  const giveUp = written.length >= HOPELESS_UNITS && written.every(stillBroken);
  const contenders = (draft: Draft, i: number) =>
    draft.verdict
      ? []
      : draft.candidates.map((each) => ({
          system: each.system ?? '',
          text: each.text,
          penalty: penalty(each, findings[i]![each.id]!),
        }));
  const firstChoices = chooseCandidates(
    drafts.map((draft, i) => ({ candidates: contenders(draft, i) })),
    weights,
  );

  return drafts.flatMap((draft, i) => {
    // The gates may see only the middle of a shift. Repair follows it outward until the lines agree again.
    const neverRepaired = draft.candidates.every(({ origin }) => origin === 'translation');
    const reached = neverRepaired && (confirmed[i - 1] === true || confirmed[i + 1] === true);
    if (reached) findings[i]!['0'] = [...findings[i]!['0']!, NEXT_TO_SHIFT];
    if (!reached && assessment[i]!.fresh.size === 0) return [];

    const choice = draft.verdict
      ? laterChoice(draft, findings[i]!)
      : draft.candidates[firstChoices[i]!.index]!.id;
    const passed = [...(draft.verdict?.passed ?? []), ...assessment[i]!.passed];
    const { tries = 0, trail } = draft.verdict ?? {};
    const verdict: Verdict = {
      unit: draft.unit,
      state: 'repair',
      choice,
      findings: findings[i]!,
      tries,
      trail,
      ...(passed.length > 0 && { passed }),
    };
    // A polish that has lost leaves the unit as it stood.
    const unmoved = !reached && draft.verdict?.choice === choice && draft.verdict.state !== 'repair';
    const state = unmoved ? draft.verdict!.state : stateOf(draft, verdict, giveUp);
    return { ...verdict, state, tries: tries + Number(state === 'repair') };
  });
}
