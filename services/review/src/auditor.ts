import { blocks, estimateTokens, isHard, warning, type Candidate, type Finding } from '#contracts';
import { clip, flatText, glossaryLines, guidanceOf, sceneLines } from '#planning';
import { chosen, Models, together, type Draft, type Question } from '#runtime';
import { Injectable } from '@nestjs/common';
import type { Assessment } from './assess.js';
import type { Casefile } from './casefile.js';
import { AUDIT_PROMPT, auditLines, auditSystem, readFaults, type AuditLine } from './prompts/audit.js';

const WRITTEN: Candidate['origin'][] = ['translation', 'repair', 'polish', 'condense'];
const CONTEXT_TOKENS = 60;

const UNAUDITED = warning('meaning', 'unaudited', 'The auditor gave no usable answer on this unit.');

function remarkOn({ origin }: Candidate, findings: readonly Finding[]): string | undefined {
  const doubts = findings
    .filter(blocks)
    .map(({ message }) => message)
    .join(' ');
  const history = {
    repair: 'A second try.',
    condense: 'Shortened on purpose, to be read in time.',
    polish: 'Polished.',
  }[origin as string];
  return (
    [history, doubts && `A mechanical check doubts it: ${doubts}`].filter(Boolean).join(' ') || undefined
  );
}

/** A separate call that compares new candidates with their source. */
@Injectable()
export class Auditor {
  constructor(private readonly models: Models) {}

  /** Adds its findings to the assessment, and notes the candidates that it passes. */
  async audit(file: Casefile, drafts: readonly Draft[], assessment: Assessment): Promise<void> {
    const ids = new Set(assessment.flatMap(({ fresh }) => [...fresh.keys()]));
    await together(
      [...ids].map(async (id) => {
        const due = drafts.map(({ candidates }, i) => {
          const candidate = candidates.find((each) => each.id === id);
          return candidate &&
            WRITTEN.includes(candidate.origin) &&
            assessment[i]!.fresh.get(id)?.some(isHard) === false
            ? candidate
            : undefined;
        });
        const lines = drafts.flatMap((draft, i): (AuditLine & { at: number })[] => {
          const unit = file.units[draft.unit]!;
          const candidate = due[i];
          const pair = ({ text }: Candidate) => ({
            at: i,
            source: flatText(unit),
            text: flatText({ ...unit, text }),
          });
          if (candidate)
            return [
              {
                ...pair(candidate),
                judged: true,
                remark: remarkOn(candidate, assessment[i]!.fresh.get(id)!),
              },
            ];
          const neighbour = (due[i - 1] ?? due[i + 1]) && draft.verdict?.state !== 'repair' && chosen(draft);
          if (!neighbour) return [];
          const { source, text } = pair(neighbour);
          return [
            { at: i, source: clip(source, CONTEXT_TOKENS), text: clip(text, CONTEXT_TOKENS), judged: false },
          ];
        });
        if (lines.length === 0) return;
        const notes = sceneLines(file.brief, drafts[0]!.unit, drafts.at(-1)!.unit);
        const faults = await this.ask(file, {
          stage: 'audit',
          prompt: AUDIT_PROMPT,
          system: auditSystem(file),
          notes,
          lines,
        });
        lines.forEach(({ at, judged }, line) => {
          if (!judged) return;
          const found = faults ? faults.get(line) : UNAUDITED;
          if (found) assessment[at]!.fresh.get(id)!.push(found);
          if (faults && !(found && blocks(found))) assessment[at]!.passed.push(id);
        });
      }),
    );
  }

  /** The faults by line index, or undefined if the model gives no usable answer. */
  async ask(
    file: Casefile,
    {
      stage,
      prompt,
      system,
      notes,
      lines,
    }: Pick<Question, 'stage' | 'prompt' | 'system'> & { notes: string[]; lines: readonly AuditLine[] },
  ) {
    const model = file.step.job.settings.models.auditor!;
    const brief = file.brief.languages[file.to]!;
    const user = [
      ...notes,
      ...glossaryLines(
        brief,
        lines.map(({ source }) => source),
      ),
      auditLines(lines),
    ].join('\n');
    const question = {
      stage,
      prompt,
      system: system + guidanceOf(brief, model),
      user,
      outputTokens: 150 + Math.min(lines.length * 60, estimateTokens(user)),
    };
    return (await this.models.askFor(file.step, model, question, (reply) => readFaults(reply, lines, stage)))
      ?.value;
  }
}
