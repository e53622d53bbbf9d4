import { blocks, isHard, placeName, type GatePolicy, type Manifest } from '#contracts';
import { absentTexts, type Source } from '#formats';
import { loadChecker } from '#quality';

const PASSAGE = 32;

/** Runs today's gates on a job's approved texts again, and looks for each of them in the stored file. */
export async function validateEdition(
  manifest: Manifest,
  file: Source | undefined,
  policy: GatePolicy | undefined,
) {
  const { from, to, goal, units } = manifest;
  const checker = await loadChecker({ from, to, goal, policy });
  const findings = [];
  for (let first = 0; first < units.length; first += PASSAGE) {
    const passage = units.slice(first, first + PASSAGE);
    const results = checker.check(
      passage.map(({ source, text, kind, language, fault }) => ({
        source,
        target: text,
        kind,
        language,
        fault,
      })),
    );
    for (const [i, unit] of passage.entries()) {
      const open = unit.origin === 'kept' ? [] : results[i]!.filter(blocks);
      if (open.length > 0)
        findings.push({ unit: unit.unit, place: placeName(unit), verdict: unit.verdict, findings: open });
    }
  }
  const absent = file
    ? (
        await absentTexts(
          file,
          units.map(({ text }) => text),
        )
      ).map((index) => units[index]!.unit)
    : [];
  const byPerson = new Set(units.flatMap(({ unit, by }) => (by ? unit : [])));
  const broken = findings.some((each) => !byPerson.has(each.unit) && each.findings.some(isHard));
  return {
    language: to,
    valid: manifest.complete && !!file && absent.length === 0 && !broken,
    units: units.length,
    published: !!file,
    absent,
    findings,
  };
}
