import {
  BadInput,
  blocks,
  isHard,
  languageInName,
  placeName,
  type Finding,
  type GatePolicy,
} from '#contracts';
import type { Source } from '#formats';
import { checkDocuments } from '#quality';
import { examine } from './examine.js';

export interface CheckOptions {
  from?: string | undefined;
  to?: string | undefined;
  policy?: GatePolicy | undefined;
}

/** The gates, on a translation that Dragoman did not make. */
export async function checkTranslation(sourceFile: Source, targetFile: Source, options: CheckOptions) {
  const { document: source } = await examine(sourceFile, options);
  // What the target is meant to be comes before what it is, or a file left untranslated would pass.
  const { document: target } = await examine(targetFile, {
    from: options.to ?? languageInName(targetFile.name),
  });
  const [from, to] = [source.language, target.language];
  if (!from || !to || from === to) {
    const [name, flag] = from ? [targetFile.name, '--to'] : [sourceFile.name, '--from'];
    throw new BadInput(
      `${name} ${from && to ? "reads as the source's own language" : 'is in no clear language'}; name its language with ${flag}.`,
    );
  }
  const { method, pairs } = await checkDocuments(source, target, { from, to, policy: options.policy });
  const starts = new Map(source.units.map(({ id, start }) => [id, start]));
  const findings = pairs
    .filter((pair) => pair.findings.length > 0)
    .map(({ sourceIds, targetIds, source, target, findings }) => {
      const [unit] = sourceIds;
      const place = unit
        ? placeName({ unit, start: starts.get(unit) })
        : `${targetIds[0]} of the translation`;
      return { place, sourceIds, targetIds, source, target, findings };
    });
  const having = (test: (finding: Finding) => boolean) =>
    findings.filter((pair) => pair.findings.some(test)).length;
  const hard = having(isHard);
  return {
    from,
    to,
    method,
    evidence: `The units were paired by ${method} after the fact, so this evidence is weaker than that of a job.`,
    pairs: pairs.length,
    hard,
    suspect: having(blocks) - hard,
    warnings: findings.length - having(blocks),
    findings,
  };
}
