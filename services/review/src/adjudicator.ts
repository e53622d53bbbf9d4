import {
  blocks,
  isHard,
  plainText,
  readNumberedLines,
  suspect,
  type Candidate,
  type Finding,
  type Verdict,
} from '#contracts';
import { clip, flatText, glossaryLines, guidanceOf, sceneLines } from '#planning';
import { chrF } from '#quality/choice/index';
import { Models, type Draft } from '#runtime';
import { Injectable } from '@nestjs/common';
import type { Casefile } from './casefile.js';
import { ADJUDICATE_PROMPT, adjudicateSystem, disputeLines } from './prompts/adjudicate.js';

/** Two fair translations of a sentence share more than this. */
const CONTRADICTION_CHRF = 20;
const SHORTEST_TO_COMPARE = 60;
const MOST_OPTIONS = 5;

const isObjection = ({ code, severity }: Finding) =>
  severity !== 'warning' && ['audit', 'continuity', 'adjudicated'].includes(code);

/** Why a verdict cannot stand on the gates' and the auditor's word alone, if it cannot. */
export function conflictIn({ candidates }: Draft, { state, choice, findings }: Verdict): string | undefined {
  const best = candidates.find(({ id }) => id === choice)!;
  if (state === 'repair' || state === 'rejected' || ['person', 'memory'].includes(best.origin))
    return undefined;
  if (findings[choice]!.some(isObjection)) return 'the auditor still objects after a repair';
  const firstLook = candidates.every(({ round }) => round === 0) && best.text.length >= SHORTEST_TO_COMPARE;
  const rivals = firstLook ? candidates.filter(({ id }) => id !== choice && !findings[id]!.some(blocks)) : [];
  const apart = rivals.length > 0 && rivals.every(({ text }) => chrF(best.text, text) < CONTRADICTION_CHRF);
  return apart ? 'the engines contradict each other' : undefined;
}

/** Escalates a conflict in steps: investigate it, then ask a stronger model, then a person. */
@Injectable()
export class Adjudicator {
  constructor(private readonly models: Models) {}

  async settle(file: Casefile, draft: Draft, verdict: Verdict, conflict: string): Promise<Verdict> {
    const usable = draft.candidates.filter(({ id }) => !verdict.findings[id]!.some(isHard));
    const options = [...new Map(usable.map((candidate) => [candidate.text, candidate])).values()].slice(
      -MOST_OPTIONS,
    );
    const ruling = await this.investigate(file, draft.unit, options, verdict);
    const then = (outcome: string) => [...(verdict.trail ?? []), `Investigated, as ${conflict}.`, outcome];
    if (!ruling)
      return {
        ...verdict,
        state: 'rejected',
        trail: then('Asked a person: the investigation gave no answer in time.'),
      };

    const winner = options[ruling.number - 1];
    if (winner) {
      const overruled = verdict.findings[winner.id]!.map((finding) =>
        isObjection(finding) ? { ...finding, severity: 'warning' as const } : finding,
      );
      const findings = { ...verdict.findings, [winner.id]: overruled };
      return {
        ...verdict,
        state: 'approved',
        choice: winner.id,
        findings,
        passed: [...(verdict.passed ?? []), winner.id],
        trail: then(`Finalised: ${ruling.text}`),
      };
    }
    const escalatedBefore = Object.values(verdict.findings)
      .flat()
      .some(({ code }) => code === 'adjudicated');
    const objection = suspect('meaning', 'adjudicated', `The adjudicator accepts no version: ${ruling.text}`);
    const findings = Object.fromEntries(
      Object.entries(verdict.findings).map(([id, own]) => [
        id,
        [...own.filter(({ code }) => code !== objection.code), objection],
      ]),
    );
    if (escalatedBefore)
      return {
        ...verdict,
        state: 'rejected',
        findings,
        trail: then(`Asked a person: no candidate survives. ${ruling.text}`),
      };
    return {
      ...verdict,
      state: 'repair',
      tries: verdict.tries + 1,
      findings,
      trail: then(`Asked a stronger model: ${ruling.text}`),
    };
  }

  private async investigate(
    file: Casefile,
    index: number,
    options: readonly Candidate[],
    { findings }: Verdict,
  ) {
    const { step, units, to } = file;
    const model = step.job.settings.models.adjudicator ?? step.job.settings.models.auditor!;
    const unit = units[index]!;
    const context = (first: number, end: number) =>
      units.slice(Math.max(0, first), end).map(({ text }) => clip(plainText(text), 100));
    const lines = disputeLines({
      before: context(index - 3, index),
      source: flatText(unit),
      after: context(index + 1, index + 3),
      options: options.map(({ id, text }) => ({
        text: flatText({ ...unit, text }),
        objections: findings[id]!.filter(blocks).map(({ message }) => message),
      })),
    });
    const brief = file.brief.languages[to]!;
    const user = [...sceneLines(file.brief, index, index), ...glossaryLines(brief, [unit.text]), lines].join(
      '\n',
    );
    const question = {
      stage: 'adjudicate',
      prompt: ADJUDICATE_PROMPT,
      system: adjudicateSystem(file) + guidanceOf(brief, model),
      user,
      outputTokens: 300,
    };
    const read = (reply: string) => {
      const [line, more] = readNumberedLines(reply);
      return line && !more && line.number <= options.length
        ? { number: line.number, text: line.text.slice(0, 300) }
        : undefined;
    };
    return (await this.models.askFor(step, model, question, read))?.value;
  }
}
