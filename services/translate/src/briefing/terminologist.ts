import type { BriefTerm, Term } from '#contracts';
import { termFinder, type MinedTerm } from '#quality';
import { Models, together, type Step } from '#runtime';
import { Injectable } from '@nestjs/common';
import { glossaryPrompt, readGlossaryReply } from '../prompts/glossary.js';

const TERMS_A_CALL = 20;

/** "Ahab" and "Captain Ahab" go in one call, so that they come out alike. */
function callsOf(candidates: readonly MinedTerm[]): MinedTerm[][] {
  const alone = new Set(candidates.map(({ text }) => text));
  const families = new Map<string, MinedTerm[]>();
  for (const candidate of candidates) {
    const head = candidate.text.split(/[- ]/).findLast((word) => alone.has(word)) ?? candidate.text;
    families.set(head, [...(families.get(head) ?? []), candidate]);
  }
  const calls: MinedTerm[][] = [];
  for (const family of families.values()) {
    if (calls.length > 0 && calls.at(-1)!.length + family.length <= TERMS_A_CALL)
      calls.at(-1)!.push(...family);
    else calls.push(family);
  }
  return calls;
}

/** Has a model judge and render the candidates that were mined locally. */
@Injectable()
export class Terminologist {
  constructor(private readonly models: Models) {}

  /** `settled` terms are not asked about again, and `unwanted` ones were rejected by a person. */
  async discover(
    step: Step,
    to: string,
    mined: readonly MinedTerm[],
    settled: readonly Term[],
    unwanted: readonly Term[],
  ) {
    const { settings, document } = step.job;
    const known = new Set(
      [...settled, ...unwanted]
        .flatMap(({ source, aliases = [] }) => [source, ...aliases])
        .map((text) => text.toLowerCase()),
    );
    const settledIn = termFinder(settled);
    const answers = await together(
      callsOf(mined.filter(({ text }) => !known.has(text.toLowerCase()))).map((candidates) => {
        const related = settledIn(candidates.map(({ text }) => text).join('\n'));
        const prompt = glossaryPrompt(document!.language, to, settings.goal, candidates, related);
        return this.models.askFor(
          step,
          settings.models.glossary!,
          { stage: 'glossary', ...prompt },
          (reply) => readGlossaryReply(reply, candidates),
        );
      }),
    );
    // The longest term wins in a text, so a discovered "Captain Ahab" must not overrule a user's "Ahab".
    const respects = ({ source, target }: BriefTerm) =>
      settledIn(source).every((term) => target.includes(term.target));
    return {
      terms: answers.flatMap((answer) => answer?.value ?? []).filter(respects),
      whole: answers.every(Boolean),
    };
  }
}
