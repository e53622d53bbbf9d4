import { placeName, type Manifest, type ManifestUnit, type Replay } from '#contracts';

/** The units that a replay has decided differently. */
export function compareManifests(
  before: Manifest,
  after: Manifest,
): Replay['editions'][number]['differences'] {
  const outcomeOf = (unit: ManifestUnit | undefined) =>
    unit ? { verdict: unit.verdict, text: unit.text, findings: unit.findings.map(({ code }) => code) } : null;
  const [was, now] = [before, after].map(({ units }) => new Map(units.map((unit) => [unit.unit, unit]))) as [
    Map<string, ManifestUnit>,
    Map<string, ManifestUnit>,
  ];
  return [...new Map([...was, ...now]).values()].flatMap((unit) => {
    const difference = {
      place: placeName(unit),
      before: outcomeOf(was.get(unit.unit)),
      after: outcomeOf(now.get(unit.unit)),
    };
    return JSON.stringify(difference.before) === JSON.stringify(difference.after) ? [] : difference;
  });
}
