import { estimateTokens, plainText, type Finding } from '#contracts';
import { batchLimits, flatText, termsIn } from '#planning';
import { mineTerms, nameDrift } from '#quality';
import { chosen, together, type Draft } from '#runtime';
import { Injectable } from '@nestjs/common';
import { Auditor } from './auditor.js';
import type { Casefile } from './casefile.js';
import { CONTINUITY_PROMPT, continuitySystem, type Focus } from './prompts/continuity.js';

const SEAMS_A_CALL = 12;
/** Long paragraphs stand on their own; it is short ones, mostly speech, that lean on their neighbours. */
const LONGEST_LINE_TOKENS = 120;
const CHARACTERS = { most: 12, fewestLines: 3, mostLines: 24 };

function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

/** Reads the whole document for what no single batch shows: drift, and the seams between batches. */
@Injectable()
export class Continuity {
  constructor(private readonly auditor: Auditor) {}

  /** The findings by unit. Only what this job's engines wrote is faulted. */
  async read(file: Casefile, drafts: readonly Draft[]): Promise<Map<number, Finding>> {
    const isOwn = (unit: number) =>
      drafts[unit]!.candidates[0]!.origin === 'translation' && drafts[unit]!.verdict!.state !== 'rejected';
    if (!drafts.some(({ unit }) => isOwn(unit))) return new Map();
    const isShort = (unit: number) =>
      estimateTokens(file.units[unit]!.text) <= LONGEST_LINE_TOKENS &&
      drafts[unit]!.verdict!.state !== 'rejected';
    const callOf = (unit: number) => drafts[unit]!.candidates[0]!.call;
    const seams = drafts.flatMap(({ unit }) =>
      unit > 0 &&
      isOwn(unit) &&
      callOf(unit) !== callOf(unit - 1) &&
      isShort(unit - 1) &&
      isShort(unit) &&
      file.units[unit]!.section === file.units[unit - 1]!.section
        ? [[unit - 1, unit]]
        : [],
    );
    // A small context takes fewer lines at a time.
    const share = batchLimits(file.step.job.settings.models.auditor!).tokens / 1200;
    const readings: { focus: Focus; units: number[] }[] = [
      ...chunks(seams, Math.ceil(SEAMS_A_CALL * share ** 2)).map((some) => ({
        focus: 'seams' as const,
        units: some.flat(),
      })),
      ...this.linesByCharacter(file, isShort, Math.ceil(CHARACTERS.mostLines * share ** 2)).map((units) => ({
        focus: 'character' as const,
        units,
      })),
    ];
    const found = await together(
      readings
        .filter(({ units }) => units.some(isOwn))
        .map(async ({ focus, units }) => {
          const lines = units.map((index) => {
            const unit = file.units[index]!;
            return {
              source: flatText(unit),
              text: flatText({ ...unit, text: chosen(drafts[index]!)!.text }),
              judged: true,
            };
          });
          const faults = await this.auditor.ask(file, {
            stage: 'continuity',
            prompt: CONTINUITY_PROMPT,
            system: continuitySystem(file, focus),
            notes: [],
            lines,
          });
          return [...(faults ?? [])].map(([line, finding]) => [units[line]!, finding] as const);
        }),
    );
    return new Map(
      [...found.flat(), ...this.driftingNames(file, drafts)].filter(
        ([unit, { severity }]) => isOwn(unit) && severity !== 'warning',
      ),
    );
  }

  /** The glossary gate has seen to the names that are in the glossary. */
  private driftingNames({ units, brief, from, to }: Casefile, drafts: readonly Draft[]) {
    const pairs = drafts.map((draft) => ({
      source: plainText(units[draft.unit]!.text),
      target: plainText(chosen(draft)!.text),
    }));
    const listed = new Set(brief.languages[to]!.terms.map(({ source }) => source));
    const names = mineTerms(
      pairs.map(({ source }) => source),
      from,
    ).filter(({ text, isName, isAlsoWord }) => isName && !isAlsoWord && !listed.has(text));
    return nameDrift(
      pairs,
      names.map(({ text }) => text),
      to,
    );
  }

  private linesByCharacter(
    { units, brief, to }: Casefile,
    isShort: (unit: number) => boolean,
    mostLines: number,
  ): number[][] {
    const lines = new Map<string, number[]>();
    units.forEach(({ text }, unit) => {
      for (const { source, kind } of isShort(unit) ? termsIn(brief.languages[to]!, [text]) : []) {
        if (kind === 'character') (lines.get(source) ?? lines.set(source, []).get(source)!).push(unit);
      }
    });
    const leading = [...lines.values()]
      .filter(({ length }) => length >= CHARACTERS.fewestLines)
      .sort((a, b) => b.length - a.length);
    return leading
      .slice(0, CHARACTERS.most)
      .map((own) => own.filter((_, i) => i % Math.ceil(own.length / mostLines) === 0));
  }
}
