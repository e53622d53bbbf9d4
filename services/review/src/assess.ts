import { suspect, type Candidate, type Finding, type Unit } from '#contracts';
import type { Checker } from '#quality';
import { chosen, type Draft } from '#runtime';

/** For each draft: the findings on each candidate that has not been judged before, and those that the auditor passed. */
export type Assessment = { fresh: Map<string, Finding[]>; passed: string[] }[];

export const unjudged = ({ candidates, verdict }: Draft) =>
  candidates.filter(({ id }) => !verdict?.findings[id]);

const SWALLOWED = suspect(
  'meaning',
  'misaligned',
  'The next line came back without text, so this one may have taken in its words.',
);

const isBlank = (candidate: Candidate | undefined) =>
  candidate?.origin === 'translation' && !candidate.text.trim();

/** Runs the gates on each new candidate, among the best texts of its neighbours. */
export function assess(units: readonly Unit[], drafts: readonly Draft[], checker: Checker): Assessment {
  const fresh = drafts.map(unjudged);
  const assessment: Assessment = drafts.map(() => ({ fresh: new Map(), passed: [] }));
  for (const id of new Set(fresh.flat().map((candidate) => candidate.id))) {
    const passage = drafts.map(
      (draft, i) => fresh[i]!.find((each) => each.id === id) ?? chosen(draft) ?? fresh[i]![0]!,
    );
    const pairs = passage.map(({ unit, text, fault }) => {
      const { text: source, kind, language } = units[unit]!;
      return { source, target: text, kind, language, fault };
    });
    checker.check(pairs).forEach((findings, i) => {
      const candidate = passage[i]!;
      if (candidate.id !== id || !fresh[i]!.includes(candidate)) return;
      const swallowed = candidate.origin === 'translation' && !isBlank(candidate) && isBlank(passage[i + 1]);
      // Text without words is not translated, so no gate can fault it.
      assessment[i]!.fresh.set(
        id,
        candidate.origin === 'kept' ? [] : swallowed ? [...findings, SWALLOWED] : findings,
      );
    });
  }
  return assessment;
}
