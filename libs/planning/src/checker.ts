import { plainText, type Brief, type Finding, type Job } from '#contracts';
import { applyPolicy, loadChecker, termFinder, type Checker } from '#quality';
import { bindingTerms } from './brief-view.js';

/** The gates as one job runs them: with its goal, its glossary, and its profile's own detectors. */
export async function checkerFor({ document, settings }: Job, brief: Brief, to: string): Promise<Checker> {
  const { goal, gates: policy } = settings;
  const gates = await loadChecker({
    from: document!.language,
    to,
    goal,
    policy,
    terms: bindingTerms(brief.languages[to]!),
  });
  if (brief.detectors.length === 0) return gates;
  const avoidedIn = termFinder(
    brief.detectors.flatMap((detector) =>
      detector.avoid.map((source) => ({ ...detector, source, target: '' })),
    ),
  );
  const detect = (text: string) =>
    avoidedIn(plainText(text)).map(({ source, severity, message }): Finding => ({
      gate: 'language',
      code: 'profile',
      severity,
      message: `"${source}": ${message}`,
    }));
  return {
    check: (pairs) =>
      gates
        .check(pairs)
        .map((findings, i) => [...findings, ...applyPolicy(detect(pairs[i]!.target), policy)]),
  };
}
